// Istra4D HDF5: two-dimensional arrays in the groups coordinates, displacements and strains, each with a mask.
#include <fmt/core.h>
#include <hdf5.h>

#include "core/child_process.hpp"
#include "core/errors.hpp"
#include "io/binary.hpp"
#include "io/dic/dialects.hpp"

namespace sheetlab::io::dic {
namespace {

constexpr std::size_t best_compression = 100;  ///< In points a byte, of a whole step.
constexpr const char* damaged = "the HDF5 file is damaged or cut off";

[[noreturn]] void fail(const File& file, std::string problem) {
  throw InputError({.file = file.path, .problem = std::move(problem), .cure = "export the step from Istra4D again"});
}

class Handle {
 public:
  explicit Handle(hid_t id) : id_(id) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { H5Idec_ref(id_); }
  [[nodiscard]] hid_t id() const { return id_; }

 private:
  hid_t id_;
};

hid_t open_image(const File& file) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  H5Pset_fapl_core(access.id(), 1 << 16, false);
  // The library copies the image.
  H5Pset_file_image(access.id(), const_cast<char*>(file.bytes.data()), file.bytes.size());
  return H5Fopen("stage in memory", H5F_ACC_RDONLY, access.id());
}

class Datasets {
 public:
  explicit Datasets(const File& file) : source_(file), file_(open_image(file)) {
    if (file_.id() < 0) {
      fail(source_, damaged);
    }
  }

  /// Empty if there is no such array. Where its group's mask is not 1, it holds NaN.
  std::vector<double> masked(const std::string& group, const std::string& name) {
    std::vector<double> values = read(group + "/" + name);
    const std::vector<double> mask = values.empty() ? values : read(group + "/mask");
    for (std::size_t i = 0; i < mask.size(); ++i) {
      values[i] = mask[i] == 1.0 ? values[i] : NAN;
    }
    return values;
  }

  [[nodiscard]] std::size_t columns() const { return shape_[1]; }

 private:
  std::vector<double> read(const std::string& name) {
    // An array must not make us read some other file.
    const Handle access(H5Pcreate(H5P_DATASET_ACCESS));
    H5Pset_elink_cb(
        access.id(), [](const char*, const char*, const char*, const char*, unsigned*, hid_t, void*) { return -1; },
        nullptr);
    const Handle array(H5Dopen2(file_.id(), name.c_str(), access.id()));
    if (array.id() < 0) {
      return {};
    }
    const Handle creation(H5Dget_create_plist(array.id()));
    if (H5Pget_external_count(creation.id()) != 0 || H5Pget_layout(creation.id()) == H5D_VIRTUAL) {
      fail(source_, name + " is stored in another file");
    }
    const Handle space(H5Dget_space(array.id()));
    std::array<hsize_t, 2> shape{};
    if (H5Sget_simple_extent_ndims(space.id()) != 2 ||
        H5Sget_simple_extent_dims(space.id(), shape.data(), nullptr) < 0 || shape[0] == 0 || shape[1] == 0 ||
        shape[1] > most_points / shape[0] || (shape_[0] != 0 && shape != shape_)) {
      fail(source_, name + " is no grid like the others, of at most 10 million points");
    }
    if (shape[0] * shape[1] > best_compression * source_.bytes.size()) {
      fail(source_, damaged);
    }
    shape_ = shape;
    std::vector<double> values(shape[0] * shape[1]);
    if (H5Dread(array.id(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) < 0) {
      fail(source_, "cannot read " + name);
    }
    return values;
  }

  const File& source_;
  Handle file_;
  std::array<hsize_t, 2> shape_{};
};

/// A zero, the grid's width, and each array's size and values; or else what is wrong, in words.
std::string packed_arrays(const File& file) {
  const auto bytes_of = [](std::size_t number) {
    return std::string(reinterpret_cast<const char*>(&number), sizeof number);
  };
  try {
    Datasets arrays(file);
    std::string packed;
    for (const auto& [group, name] : {std::pair{"coordinate", "x"},
                                      {"coordinate", "y"},
                                      {"coordinate", "z"},
                                      {"displacement", "x"},
                                      {"displacement", "y"},
                                      {"displacement", "z"},
                                      {"strain", "p1"},
                                      {"strain", "p2"}}) {
      const std::vector<double> values = arrays.masked(fmt::format("{}s", group), fmt::format("{}_{}", group, name));
      const std::size_t size = values.size() * sizeof(double);
      packed.append(bytes_of(size)).append(reinterpret_cast<const char*>(values.data()), size);
    }
    return '\0' + bytes_of(arrays.columns()) + packed;
  } catch (const InputError& error) {
    return error.fault().problem;
  }
}

}  // namespace

bool is_hdf5(const File& file) { return file.bytes.starts_with("\x89HDF\r\n"); }

StageColumns read_istra4d(const File& file) {
  // HDF5 trusts the sizes and addresses in a file, and crashes on a damaged one.
  const auto answer =
      run_in_child([&] { return packed_arrays(file); }, 10 + static_cast<int>(file.bytes.size() / 1'000'000));
  if (!answer || !answer->starts_with('\0')) {
    fail(file, answer.value_or(damaged));
  }
  const File packed{file.path, *answer};
  const auto width = number_at<std::size_t>(packed, 1);
  std::size_t offset = 1 + sizeof width;
  StageColumns columns{
      .read = {.dialect = "Istra4D", .assumption = "Istra4D names no unit of length, so millimetres were taken"}};
  auto& [x_mm, y_mm, z_mm] = columns.position_mm;
  auto& [u_mm, v_mm, w_mm] = columns.displacement_mm;
  for (std::vector<double>* values : {&x_mm, &y_mm, &z_mm, &u_mm, &v_mm, &w_mm, &columns.major, &columns.minor}) {
    const std::string_view bytes = bytes_at(packed, offset + sizeof offset, number_at<std::size_t>(packed, offset));
    values->resize(bytes.size() / sizeof(double));
    bytes.copy(reinterpret_cast<char*>(values->data()), values->size() * sizeof(double));
    offset += sizeof offset + bytes.size();
  }
  const std::size_t points = x_mm.size();
  if (points == 0 || y_mm.empty()) {
    fail(file, "there are no arrays coordinates/coordinate_x and coordinate_y");
  }
  // A measurement with one camera has no z.
  z_mm.resize(points);
  for (std::size_t i = 0; i < points; ++i) {
    const std::size_t row = i / width;
    columns.column.push_back(static_cast<double>(i % width));
    columns.row.push_back(static_cast<double>(row));
  }
  return columns;
}

}  // namespace sheetlab::io::dic
