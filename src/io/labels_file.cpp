#include "io/labels_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/strings.hpp"
#include "io/table.hpp"

namespace sheetlab::io {
namespace {

constexpr const char* image_names = "file image";
constexpr const char* pixel_names = "pixel_size pixel";

class LabelRow {
 public:
  LabelRow(const Table& table, std::size_t row) : table_(table), row_(row) {}

  [[nodiscard]] ImageLabel read() const {
    ImageLabel label{.line = table_.lines[row_],
                     .image = path(image_names),
                     .pixel_um = number(pixel_names, "um"),
                     .colour_range_um = colour_range_um(),
                     .palette = text("palette"),
                     .voce = voce(),
                     .flow_curve = path("flow_curve")};
    require(!label.image.empty(), "the row names no image", "fill in its file");
    require(label.pixel_um > 0.0, "the pixel size is missing or not positive", "give the width of one pixel");
    require(label.voce.has_value() == label.flow_curve.empty(), "the material must be given once",
            "fill in either sigma0 [MPa], r0 [MPa], r_inf [MPa] and b, or a file under 'flow curve'");
    return label;
  }

 private:
  void require(bool holds, const std::string& problem, const char* cure) const {
    if (!holds) {
      table_.fail(table_.lines[row_], problem, cure);
    }
  }

  [[nodiscard]] std::string text(std::string_view names) const {
    const Column* column = table_.find(names);
    return column == nullptr ? "" : std::string(trim(column->texts[row_]));
  }

  [[nodiscard]] std::filesystem::path path(std::string_view names) const {
    std::string name = text(names);
    std::ranges::replace(name, '\\', '/');
    if (name.empty()) {
      return {};
    }
    std::filesystem::path found = table_.file.parent_path() / name;
    std::error_code absent;
    require(std::filesystem::is_regular_file(found, absent), fmt::format("there is no file '{}'", found.string()),
            "give its path from the table's folder");
    return found;
  }

  /// NaN if the column or the value is missing.
  [[nodiscard]] double number(std::string_view names, std::string_view unit = {}) const {
    const Column* column = table_.find(names, unit);
    const double value = column == nullptr ? NAN : table_.numbers(*column)[row_];
    return column == nullptr || unit.empty() ? value : value * table_.factor_to(*column, unit);
  }

  [[nodiscard]] std::vector<double> colour_range_um() const {
    std::vector<double> range_um{number("colour_low color_low", "um"), number("colour_high color_high", "um")};
    std::erase_if(range_um, [](double value) { return std::isnan(value); });
    std::string kind = lower_case(text("kind"));
    std::ranges::replace(kind, ' ', '-');
    require(kind == "photo" || is_one_of(kind, "colour-map color-map"), fmt::format("'{}' is no kind of image", kind),
            "write photo or colour-map in a column 'kind'");
    require(range_um.size() == (kind == "photo" ? 0 : 2),
            kind == "photo" ? "a photo has no colour range" : "the heights of the colours are unknown",
            "fill in 'colour low [um]' and 'colour high [um]' for each colour-map, and only for those");
    return range_um;
  }

  [[nodiscard]] std::optional<material::Voce> voce() const {
    const std::array values{number("sigma0 sigma_0", "MPa"), number("r0 r_0", "MPa"), number("r_inf rinf", "MPa"),
                            number("b")};
    if (std::ranges::all_of(values, [](double value) { return std::isnan(value); })) {
      return std::nullopt;
    }
    require(values[0] > 0.0 && std::ranges::all_of(values, [](double value) { return value >= 0.0; }),
            "a Voce parameter is missing or negative", "fill in sigma0 [MPa], r0 [MPa], r_inf [MPa] and b");
    // "1,100" reads as 1.1, and no metal is that soft or hardens that little.
    require(std::none_of(values.begin(), values.begin() + 3, [](double mpa) { return mpa > 0.0 && mpa < 3.0; }),
            "a stress below 3 MPa is implausible", "check the unit, and write numbers without thousands marks");
    return material::Voce{values[0], values[1], values[2], values[3]};
  }

  const Table& table_;
  std::size_t row_;
};

}  // namespace

std::vector<ImageLabel> read_labels(const File& file) {
  const Table table =
      read_table(file, {.is_header = [](const Table& head) { return head.has(image_names) && head.has(pixel_names); },
                        .expected = "file, kind, pixel size [um] and the material",
                        .text_columns = "file image kind palette flow_curve",
                        .ending_columns = "colour_low colour_high color_low color_high"});
  std::vector<ImageLabel> labels;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    labels.push_back(LabelRow(table, row).read());
  }
  return labels;
}

}  // namespace sheetlab::io
