#include "report/check_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/csv_writer.hpp"
#include "report/limit_chart.hpp"

namespace sheetlab::report {
namespace {

const char* verdict_of(const forming::PartCheck& check) {
  return check.above > 0 ? "fails" : check.marginal > 0 ? "marginal" : "safe";
}

std::string headline(const CheckReport& report) {
  const forming::PartCheck& check = report.check;
  const std::size_t worst = check.worst.front();
  return fmt::format(
      "{}: of {} points, {} lie above the curve and {} less than {:g} % below it. The least margin is {:.3f} in major "
      "strain ({:.0f} %), at {}.",
      verdict_of(check), check.margins.size(), check.above, check.marginal, 100.0 * report.wanted_share,
      check.margins[worst], 100.0 * check.share(worst), report.strains.names[worst]);
}

TextTable worst_table(const CheckReport& report) {
  const auto& [strains, check] = std::tie(report.strains, report.check);
  TextTable table{{"point", "position [mm]", "minor", "major", "limit", "margin", "margin [%]"}};
  for (const std::size_t i : check.worst) {
    table.push_back(
        {strains.names[i],
         strains.positions_mm.empty() ? "-" : fmt::format("{:.1f}", fmt::join(strains.positions_mm[i], ", ")),
         fmt::format("{:+.3f}", strains.minor[i]), fmt::format("{:.3f}", strains.major[i]),
         fmt::format("{:.3f}", check.limits[i]), fmt::format("{:+.3f}", check.margins[i]),
         fmt::format("{:+.1f}", 100.0 * check.share(i))});
  }
  return table;
}

/// Points that would cover each other are drawn once, which keeps the page small for any part.
void add_points(const CheckReport& report, const std::vector<double>& x, const std::vector<double>& y, Chart& chart) {
  using enum Series::Style;
  std::array<Series, 3> classes{{{"above the curve", points, 1}, {"marginal", points, 4}, {"safe", points, 5}}};
  const auto cell = [](const std::vector<double>& all) {
    const auto [low, high] = std::ranges::minmax(all);
    return std::max(high - low, 1e-9) / 120.0;
  };
  const double cell_x = cell(x);
  const double cell_y = cell(y);
  // Cells are counted round and round, since their numbers span less than that.
  constexpr std::size_t side = 128;
  std::vector<bool> drawn(classes.size() * side * side);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const long kind = report.check.margins[i] < 0.0 ? 0 : report.check.share(i) < report.wanted_share ? 1 : 2;
    const std::size_t place =
        (kind * side + std::lround(x[i] / cell_x) % side) * side + std::lround(y[i] / cell_y) % side;
    if (!drawn[place]) {
      drawn[place] = true;
      classes.at(kind).add(x[i], y[i]);
    }
  }
  const std::size_t worst = report.check.worst.front();
  chart.series.push_back({"least margin", points, Series::black, {x[worst]}, {y[worst]}});
  std::ranges::copy_if(classes, std::back_inserter(chart.series),
                       [](const Series& series) { return !series.x.empty(); });
}

}  // namespace

Json check_json(const CheckReport& report) {
  const auto& [strains, check] = std::tie(report.strains, report.check);
  Json worst = Json::array();
  for (const std::size_t i : check.worst) {
    worst.push_back({{"point", strains.names[i]},
                     {"position_mm", strains.positions_mm.empty() ? Json() : Json(strains.positions_mm[i])},
                     {"minor", strains.minor[i]},
                     {"major", strains.major[i]},
                     {"limit", check.limits[i]},
                     {"margin", check.margins[i]},
                     {"margin_percent", 100.0 * check.share(i)}});
  }
  return {{"schema", "sheetlab.part-check/1"},
          {"verdict", verdict_of(check)},
          {"points", check.margins.size()},
          {"above", check.above},
          {"marginal", check.marginal},
          {"least", worst.front()},
          {"worst", worst},
          {"curve", {{"method", report.curve.method}, {"minor", report.curve.minor}, {"major", report.curve.major}}},
          {"warnings", report.warnings}};
}

std::string check_csv(const CheckReport& report) {
  return io::to_csv({{"point", report.strains.names},
                     {"minor strain [log]", report.strains.minor},
                     {"major strain [log]", report.strains.major},
                     {"limit [log]", report.check.limits},
                     {"margin [log]", report.check.margins}});
}

std::string check_summary(const CheckReport& report) {
  return headline(report) + "\n\n" + to_text(worst_table(report));
}

std::string check_html(const CheckReport& report) {
  Page page("A part against its forming limit curve");
  page.add_paragraph(headline(report));
  Chart diagram = forming_limit_diagram();
  add_limit_curve(diagram, report.curve, report.curve.method, 0);
  Series wanted{fmt::format("{:g} % below", 100.0 * report.wanted_share), Series::Style::thin, 4, report.curve.minor,
                report.curve.major};
  std::ranges::for_each(wanted.y, [&](double& major) { major *= 1.0 - report.wanted_share; });
  diagram.series.push_back(wanted);
  add_points(report, report.strains.minor, report.strains.major, diagram);
  page.add_chart(diagram);
  page.add_table(worst_table(report));
  page.add_paragraph(
      "The margin is the curve's major strain at the point's minor strain, less the point's own. A forming limit curve "
      "holds for straight strain paths in the plane of the sheet, and not at cut edges or in tight bends.");
  page.add_warnings(report.warnings);
  if (const auto& positions = report.strains.positions_mm; !positions.empty()) {
    std::array<std::vector<double>, 2> axes;
    for (const auto& [x, y, z] : positions) {
      axes[0].push_back(std::isnan(x) ? 0.0 : x);
      axes[1].push_back(std::isnan(y) ? 0.0 : y);
    }
    Chart plan{.title = "Where the points lie", .x_label = "x [mm]", .y_label = "y [mm]"};
    add_points(report, axes[0], axes[1], plan);
    page.add_chart(plan);
  }
  return page.html();
}

}  // namespace sheetlab::report
