#include <map>

#include "io/binary.hpp"
#include "io/scans/formats.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

constexpr std::size_t first_tag = 17;
constexpr std::size_t tag_bytes = 52;
constexpr std::size_t key_bytes = 20;
constexpr std::size_t value_bytes = 30;

std::string_view until_nul(std::string_view text) { return text.substr(0, text.find('\0')); }

/// The tags whose values are numbers.
std::map<std::string_view, double> read_tags(const File& file) {
  std::map<std::string_view, double> tags{{"TagCount", 0.0}};
  for (std::size_t i = 0; static_cast<double>(i) < 2.0 + tags["TagCount"]; ++i) {
    const std::string_view tag = bytes_at(file, first_tag + i * tag_bytes, tag_bytes);
    if (const auto value = parse_number(until_nul(tag.substr(key_bytes, value_bytes)))) {
      tags[until_nul(tag.substr(0, key_bytes))] = *value;
    }
  }
  return tags;
}

}  // namespace

bool is_al3d(const File& file) { return file.bytes.starts_with("AliconaImaging"); }

measurement::HeightMap read_al3d(const File& file) {
  auto tags = read_tags(file);
  const Grid grid{tags["Cols"], tags["Rows"], tags["PixelSizeXMeter"] * um_per_m, tags["PixelSizeYMeter"] * um_per_m};
  HeightMapBuilder builder(file, grid);
  const double offset = tags["DepthImageOffset"];
  if (offset <= 0.0 || offset > static_cast<double>(file.bytes.size())) {
    fail_as_damaged(file, "it holds no depth image");
  }
  const double invalid_m = tags.contains("InvalidPixelValue") ? tags["InvalidPixelValue"] : no_height;
  const auto columns = static_cast<std::size_t>(grid.columns);
  const std::size_t row_bytes = (columns * sizeof(float) + 7) / 8 * 8;
  for (auto start = static_cast<std::size_t>(offset); builder.added() < builder.size(); start += row_bytes) {
    const char* row = bytes_at(file, start, columns * sizeof(float)).data();
    for (std::size_t i = 0; i < columns; ++i) {
      const double height_m = number_at<float>(row + i * sizeof(float));
      builder.add(std::abs(height_m - invalid_m) <= 1.5e-7 * std::abs(invalid_m) ? no_height : height_m * um_per_m);
    }
  }
  return std::move(builder).finish();
}

}  // namespace sheetlab::io
