#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>

#include "core/resources.hpp"
#include "core/version.hpp"
#include "io/json.hpp"

namespace sheetlab::report {
namespace {

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    if (std::string_view("&<>'").find(letter) == std::string_view::npos) {
      safe += letter;
    } else {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return safe;
}

/// Five digits and a few thousand points are more than a plot resolves, and keep the page small.
Json shortened(const std::vector<double>& values, bool is_line) {
  constexpr std::size_t most_line_points = 4000;
  const std::size_t stride = is_line ? 1 + values.size() / most_line_points : 1;
  Json list = Json::array();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % stride == 0 || i + 1 == values.size()) {
      list.push_back(std::isnormal(values[i]) ? std::stod(fmt::format("{:.5g}", values[i])) : values[i]);
    }
  }
  return list;
}

/// A field as two hexadecimal digits a value: 0 to 254 over its range, and 255 for none.
Json quantised(std::span<const double> values) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const double value : values) {
    low = std::fmin(low, value);
    high = std::fmax(high, value);
  }
  std::string digits;
  for (const double value : values) {
    const auto level = std::isnan(value) ? 255 : high > low ? std::lround(254.0 * (value - low) / (high - low)) : 0;
    digits += {"0123456789abcdef"[level / 16], "0123456789abcdef"[level % 16]};
  }
  return {{"low", low}, {"high", high}, {"levels", digits}};
}

Json describe(const std::vector<Series>& all) {
  // Okabe and Ito's colours, which stay apart for colour-blind readers.
  constexpr std::array palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
  constexpr std::array styles{"line", "dashed", "points", "band", "thin"};
  Json list = Json::array();
  for (const Series& series : all) {
    const bool is_line = series.style != Series::Style::points;
    list.push_back({{"label", series.label},
                    {"style", styles.at(static_cast<std::size_t>(series.style))},
                    {"colour", series.colour < 0 ? "#8a949e" : palette.at(series.colour % palette.size())},
                    {"x", shortened(series.x, is_line)},
                    {"y", shortened(series.y, is_line)},
                    {"high", shortened(series.y_high, is_line)}});
  }
  return list;
}

std::string figure(const std::string& title, const Json& plot, bool wide = false) {
  return fmt::format("<figure{}><figcaption>{}</figcaption><div><canvas data-plot='{}'></canvas></div></figure>",
                     wide ? " class='wide'" : "", escaped(title),
                     escaped(plot.dump(-1, ' ', false, Json::error_handler_t::replace)));
}

}  // namespace

std::string to_text(const TextTable& table) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text;
  for (const auto& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += fmt::format("{:<{}}", row[i], widths[i] + 2);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

void Page::add_heading(const std::string& text) { body_ += "\n<h2>" + escaped(text) + "</h2>\n"; }

void Page::add_paragraph(const std::string& text) { body_ += "\n<p>" + escaped(text) + "</p>\n"; }

void Page::add_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    body_ += "\n<p class='warning'>" + escaped(warning) + "</p>\n";
  }
}

void Page::add_list(const std::vector<std::string>& items) {
  body_ += "\n<ul>";
  for (const std::string& item : items) {
    body_ += "<li>" + escaped(item) + "</li>\n";
  }
  body_ += "</ul>\n";
}

void Page::add_table(const TextTable& table) {
  body_ += "\n<table>";
  for (const auto& row : table) {
    body_ += "<tr>";
    for (const std::string& cell : row) {
      body_ += fmt::format("<{0}>{1}</{0}>", &row == &table.front() ? "th" : "td", escaped(cell));
    }
    body_ += "</tr>\n";
  }
  body_ += "</table>\n";
}

void Page::add_chart(const Chart& chart) {
  body_ +=
      figure(chart.title, {{"xLabel", chart.x_label}, {"yLabel", chart.y_label}, {"series", describe(chart.series)}},
             chart.wide);
}

void Page::add_map(const FieldMap& map) {
  const std::size_t count = std::max<std::size_t>(map.frames.size(), 1);
  const std::size_t size = map.values.size() / count;
  Json frames = Json::array();
  for (std::size_t k = 0; k < count; ++k) {
    frames.push_back(quantised(std::span(map.values).subspan(k * size, size)));
    frames.back()["name"] = map.frames.empty() ? "" : map.frames[k];
  }
  const Json field{{"label", map.value_label}, {"columns", map.columns}, {"frames", frames},
                   {"shown", map.shown_frame}, {"x0", map.x0},           {"y0", map.y0},
                   {"dx", map.pitch_x},        {"dy", map.pitch_y},      {"grey", map.grey}};
  body_ += figure(
      map.title, {{"xLabel", map.x_label}, {"yLabel", map.y_label}, {"series", describe(map.marks)}, {"field", field}});
}

std::string Page::appended_to(std::string html) const {
  return html.insert(html.find("\n<footer>"), "\n<h2>" + escaped(title_) + "</h2>\n" + body_);
}

std::string Page::html() const {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<title>{0}</title><style>{1}</style></head>\n<body><h1>{0}</h1>{2}\n"
      "<footer>sheetlab {3}. Plots by Chart.js (MIT licence).</footer>\n"
      "<script>{4}</script>\n<script>{5}</script></body></html>\n",
      escaped(title_), resource("page.css"), body_, version(), resource("chart.min.js"), resource("plots.js"));
}

}  // namespace sheetlab::report
