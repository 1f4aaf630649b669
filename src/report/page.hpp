#pragma once

#include <string>
#include <vector>

namespace sheetlab::report {

struct Series {
  enum class Style { line, dashed, points, band, thin };
  static constexpr int grey = -1;
  static constexpr int black = 6;

  std::string label;  ///< Empty keeps it out of the legend.
  Style style = Style::line;
  int colour = 0;  ///< A place in the palette.
  std::vector<double> x;
  std::vector<double> y;       ///< A band's lower edge.
  std::vector<double> y_high;  ///< A band's upper edge.

  void add(double at_x, double at_y) {
    x.push_back(at_x);
    y.push_back(at_y);
  }
};

struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  bool wide = false;  ///< Takes a whole row.
};

/// Values on a regular grid, drawn in false colour with y upwards.
struct FieldMap {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::string value_label;
  int columns = 0;
  std::vector<double> values;  ///< x runs fastest; NaN stays blank.
  double x0 = 0.0;             ///< The centre of the first cell.
  double y0 = 0.0;
  double pitch_x = 1.0;
  double pitch_y = 1.0;
  bool grey = false;
  std::vector<Series> marks;
  /// With names here, `values` holds as many fields one after the other, and a slider goes through them.
  std::vector<std::string> frames;
  std::size_t shown_frame = 0;
};

/// The first row is the header.
using TextTable = std::vector<std::vector<std::string>>;

/// The table in aligned columns, for a terminal.
[[nodiscard]] std::string to_text(const TextTable& table);

/// A self-contained HTML page. All text is escaped. Charts and maps that follow each other share rows.
class Page {
 public:
  explicit Page(std::string title) : title_(std::move(title)) {}

  void add_heading(const std::string& text);
  void add_paragraph(const std::string& text);
  void add_warnings(const std::vector<std::string>& warnings);
  void add_list(const std::vector<std::string>& items);
  void add_table(const TextTable& table);
  void add_chart(const Chart& chart);
  void add_map(const FieldMap& map);

  [[nodiscard]] std::string html() const;
  /// Another page's HTML, with this page's content as its last section.
  [[nodiscard]] std::string appended_to(std::string html) const;

 private:
  std::string title_;
  std::string body_;
};

}  // namespace sheetlab::report
