// Arrays reach a command as the bytes of files, so that they pass the same readers and checks as a lab's files do.
#include <nanobind/ndarray.h>

#include <cmath>

#include "io/dic_stage_file.hpp"
#include "io/height_map_file.hpp"
#include "io/image_file.hpp"
#include "python/bindings.hpp"

namespace sheetlab::python {
namespace nb = nanobind;
namespace {

template <class Value, std::size_t Dimensions>
using Array = nb::ndarray<const Value, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

template <class Encode>
nb::bytes without_gil(const Encode& encode) {
  std::string bytes;
  {
    const nb::gil_scoped_release release;
    bytes = encode();
  }
  return nb::bytes(bytes.data(), bytes.size());
}

nb::bytes height_map_file(const Array<float, 2>& height_um, double pitch_x_um, double pitch_y_um) {
  return without_gil([&] {
    return io::to_sdf({.columns = static_cast<int>(height_um.shape(1)),
                       .rows = static_cast<int>(height_um.shape(0)),
                       .pitch_x_um = pitch_x_um,
                       .pitch_y_um = pitch_y_um,
                       .height_um = {height_um.data(), height_um.data() + height_um.size()}});
  });
}

nb::bytes image_file(const Array<std::uint16_t, 3>& samples) {
  return without_gil([&] {
    return io::to_png({.columns = static_cast<int>(samples.shape(1)),
                       .rows = static_cast<int>(samples.shape(0)),
                       .channels = static_cast<int>(samples.shape(2)),
                       .samples = {samples.data(), samples.data() + samples.size()}});
  });
}

/// `values` holds x, y, z, major and minor strain for each row and column.
nb::bytes stage_file(long number, double time_s, const Array<float, 3>& values) {
  return without_gil([&] {
    measurement::DicStage stage{number, time_s};
    for (int row = 0; row < static_cast<int>(values.shape(0)); ++row) {
      for (int column = 0; column < static_cast<int>(values.shape(1)); ++column) {
        if (const float* at = &values(row, column, 0); std::isfinite(at[0] + at[1] + at[2] + at[3] + at[4])) {
          stage.facets.push_back({column, row, {at[0], at[1], at[2]}, at[3], at[4]});
        }
      }
    }
    return io::dic_stage_text(stage);
  });
}

}  // namespace

void bind_arrays(nb::module_& module) {
  module.def("height_map_file", height_map_file);
  module.def("image_file", image_file);
  module.def("stage_file", stage_file);
}

}  // namespace sheetlab::python
