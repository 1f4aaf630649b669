// Istra4D HDF5: two-dimensional arrays in the groups coordinates, displacements and strains, each with a mask.
#include <hdf5.h>

#include <mutex>

#include "core/errors.hpp"
#include "io/dic/dialects.hpp"

namespace sheetlab::io::dic {
namespace {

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
  explicit Datasets(const File& file) : path_(file.path), file_(open_image(file)) {
    if (file_.id() < 0) {
      fail("the HDF5 file is damaged or cut off");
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

  [[noreturn]] void fail(std::string problem) const {
    throw InputError({.file = path_, .problem = std::move(problem), .cure = "export the step from Istra4D again"});
  }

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
      fail(name + " is stored in another file");
    }
    const Handle space(H5Dget_space(array.id()));
    std::array<hsize_t, 2> shape{};
    if (H5Sget_simple_extent_ndims(space.id()) != 2 ||
        H5Sget_simple_extent_dims(space.id(), shape.data(), nullptr) < 0 || shape[0] == 0 || shape[1] == 0 ||
        shape[1] > most_points / shape[0] || (shape_[0] != 0 && shape != shape_)) {
      fail(name + " is no grid like the others, of at most 10 million points");
    }
    shape_ = shape;
    std::vector<double> values(shape[0] * shape[1]);
    if (H5Dread(array.id(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) < 0) {
      fail("cannot read " + name);
    }
    return values;
  }

  std::filesystem::path path_;
  Handle file_;
  std::array<hsize_t, 2> shape_{};
};

}  // namespace

bool is_hdf5(const File& file) { return file.bytes.starts_with("\x89HDF\r\n"); }

StageColumns read_istra4d(const File& file) {
  // Not every build of HDF5 is safe in threads.
  static std::mutex library;
  const std::lock_guard lock(library);
  Datasets arrays(file);
  StageColumns columns{
      .read = {.dialect = "Istra4D", .assumption = "Istra4D names no unit of length, so millimetres were taken"},
      .major = arrays.masked("strains", "strain_p1"),
      .minor = arrays.masked("strains", "strain_p2")};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::string letter(1, "xyz"[axis]);
    columns.position_mm[axis] = arrays.masked("coordinates", "coordinate_" + letter);
    columns.displacement_mm[axis] = arrays.masked("displacements", "displacement_" + letter);
  }
  const std::size_t points = columns.position_mm[0].size();
  if (points == 0 || columns.position_mm[1].empty()) {
    arrays.fail("there are no arrays coordinates/coordinate_x and coordinate_y");
  }
  // A measurement with one camera has no z.
  columns.position_mm[2].resize(points);
  for (std::size_t i = 0; i < points; ++i) {
    const std::size_t row = i / arrays.columns();
    columns.column.push_back(static_cast<double>(i % arrays.columns()));
    columns.row.push_back(static_cast<double>(row));
  }
  return columns;
}

}  // namespace sheetlab::io::dic
