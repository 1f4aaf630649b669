#include <zip.h>

#include <memory>
#include <pugixml.hpp>

#include "core/strings.hpp"
#include "io/binary.hpp"
#include "io/scans/formats.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

constexpr std::string_view index_name = "main.xml";
constexpr std::size_t largest_member_bytes = 800'000'000;
constexpr std::size_t best_compression = 1100;  ///< Of deflate.

class Archive {
 public:
  explicit Archive(const File& file) : file_(file) {
    zip_source_t* source = zip_source_buffer_create(file.bytes.data(), file.bytes.size(), 0, nullptr);
    zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!zip_) {
      zip_source_free(source);
      fail_as_damaged(file, "its ZIP directory is unreadable");
    }
    const zip_int64_t index = zip_name_locate(zip_.get(), index_name.data(), ZIP_FL_NODIR | ZIP_FL_NOCASE);
    if (index < 0) {
      throw InputError({.file = file.path,
                        .problem = "the file is a ZIP archive or a workbook, but no X3P scan",
                        .cure = "unpack it, or save the sheet as CSV"});
    }
    folder_ = zip_get_name(zip_.get(), index, 0);
    folder_.resize(folder_.size() - index_name.size());
  }

  /// `link` is relative to main.xml.
  [[nodiscard]] std::string read(std::string link) const {
    std::ranges::replace(link, '\\', '/');
    const std::string name = std::filesystem::path(folder_ + link).lexically_normal();
    zip_stat_t status;
    if (zip_stat(zip_.get(), name.c_str(), ZIP_FL_NOCASE, &status) != 0) {
      fail_as_damaged(file_, "its part '" + name + "' is missing");
    }
    if (status.size > largest_member_bytes) {
      throw InputError({.file = file_.path,
                        .problem = "its part '" + name + "' unpacks to more than 800 MB",
                        .cure = "crop the scan to the indent"});
    }
    if (status.size > best_compression * file_.bytes.size()) {
      fail_as_damaged(file_, "its part '" + name + "' is longer than the archive can hold");
    }
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(zip_fopen_index(zip_.get(), status.index, 0),
                                                                    zip_fclose);
    // libzip compares the checksum when a read reaches past the end.
    std::string bytes(status.size + 1, '\0');
    if (!member || zip_fread(member.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(status.size) ||
        zip_fread(member.get(), &bytes.back(), 1) != 0) {
      fail_as_damaged(file_, "its part '" + name + "' does not unpack");
    }
    bytes.pop_back();
    return bytes;
  }

 private:
  const File& file_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
  std::string folder_;
};

std::string text_at(pugi::xml_node root, const std::string& path) {
  return std::string(trim(root.first_element_by_path(path.c_str()).child_value()));
}

double number_in(pugi::xml_node root, const std::string& path, double fallback) {
  return parse_number(text_at(root, path)).value_or(fallback);
}

struct HeightAxis {
  double increment_m = 1.0;
  double offset_m = 0.0;

  [[nodiscard]] double height_um(double value) const { return (value * increment_m + offset_m) * um_per_m; }
};

/// `validity` has one bit a point, the lowest first, or is empty.
template <class Number>
void add_points(std::string_view data, std::string_view validity, HeightAxis axis, HeightMapBuilder& builder) {
  // One height too many is enough for a message.
  for (std::size_t i = 0; i < std::min(data.size() / sizeof(Number), builder.size() + 1); ++i) {
    const bool is_valid = i / 8 >= validity.size() || (validity[i / 8] >> (i % 8) & 1) != 0;
    builder.add(is_valid ? axis.height_um(number_at<Number>(data.data() + i * sizeof(Number))) : no_height);
  }
}

}  // namespace

bool is_x3p(const File& file) { return file.bytes.starts_with("PK\x03\x04"); }

measurement::HeightMap read_x3p(const File& file) {
  const Archive archive(file);
  const std::string xml = archive.read(std::string(index_name));
  pugi::xml_document document;
  if (!document.load_buffer(xml.data(), xml.size())) {
    fail_as_damaged(file, "its main.xml is not well formed");
  }
  const pugi::xml_node root = document.document_element();
  const pugi::xml_node axes = root.first_element_by_path("Record1/Axes");
  const pugi::xml_node data = root.child("Record3");
  if (text_at(axes, "CX/AxisType") != "I" || text_at(axes, "CY/AxisType") != "I" ||
      number_in(data, "MatrixDimension/SizeZ", 0.0) != 1.0) {
    throw InputError({.file = file.path,
                      .problem = "the scan is not one layer on a regular grid",
                      .cure = "export it as a surface with even spacing"});
  }
  HeightMapBuilder builder(file, {.columns = number_in(data, "MatrixDimension/SizeX", 0.0),
                                  .rows = number_in(data, "MatrixDimension/SizeY", 0.0),
                                  .pitch_x_um = number_in(axes, "CX/Increment", 0.0) * um_per_m,
                                  .pitch_y_um = number_in(axes, "CY/Increment", 0.0) * um_per_m});
  const HeightAxis axis{number_in(axes, "CZ/Increment", 1.0), number_in(axes, "CZ/Offset", 0.0)};
  for (const pugi::xml_node datum : data.child("DataList").children("Datum")) {
    builder.add(axis.height_um(parse_number(datum.child_value()).value_or(no_height)));
  }
  if (const std::string link = text_at(data, "DataLink/PointDataLink"); !link.empty()) {
    const std::string type = text_at(axes, "CZ/DataType");
    if (!is_one_of(type, "F D I L")) {
      fail_as_damaged(file, "it states no known DataType");
    }
    const std::string validity_link = text_at(data, "DataLink/ValidPointsLink");
    const auto add = type == "F"   ? add_points<float>
                     : type == "D" ? add_points<double>
                     : type == "I" ? add_points<std::int16_t>
                                   : add_points<std::int32_t>;
    add(archive.read(link), validity_link.empty() ? "" : archive.read(validity_link), axis, builder);
  }
  return std::move(builder).finish();
}

}  // namespace sheetlab::io
