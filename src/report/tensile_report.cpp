#include "report/tensile_report.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/series.hpp"
#include "core/strings.hpp"
#include "io/csv_writer.hpp"
#include "report/flow_result.hpp"

namespace sheetlab::report {
using tensile::Specimen;
using tensile::TensileResult;
namespace {

struct Figure {
  const char* key;
  const char* title;
  double scale;  ///< From the key's unit to the title's.
  int decimals;
  std::optional<double> value;
};

std::vector<Figure> figures_of(const Specimen& one) {
  return {{"modulus_gpa", "E [GPa]", 1.0, 0, one.modulus_mpa / 1e3},
          {"upper_yield_mpa", "ReH [MPa]", 1.0, 0, one.upper_yield_mpa},
          {"rp02_mpa", "Rp0.2 [MPa]", 1.0, 0, one.rp02_mpa},
          {"rm_mpa", "Rm [MPa]", 1.0, 0, one.rm_mpa},
          {"uniform_elongation", "Ag [%]", 100.0, 1, one.uniform_elongation},
          {"total_strain_at_rm", "Agt [%]", 100.0, 1, one.total_strain_at_rm},
          {"total_elongation", "A [%]", 100.0, 1, one.total_elongation},
          {"n_value", "n", 1.0, 3, one.n_value},
          {"r_value", "r", 1.0, 2, one.r_value}};
}

std::string name_of(const Specimen& specimen) { return without_folders(specimen.test.source); }

Chart record_chart(const std::vector<Specimen>& specimens, std::string title, double last_percent) {
  Chart chart{.title = std::move(title), .x_label = "engineering strain [%]", .y_label = "engineering stress [MPa]"};
  for (const Specimen& specimen : specimens) {
    const measurement::TensileTest& test = specimen.test;
    const auto end = std::ranges::find_if(test.strain, [&](double strain) { return 100.0 * strain > last_percent; });
    const auto rows = static_cast<std::size_t>(end - test.strain.begin());
    Series record{.label = name_of(specimen), .colour = static_cast<int>(&specimen - specimens.data())};
    for (std::size_t i = 0; i < rows; ++i) {
      record.add(100.0 * std::max(test.strain[i], 0.0), test.stress_mpa[i]);
    }
    chart.series.push_back(std::move(record));
  }
  return chart;
}

Chart yield_chart(const std::vector<Specimen>& specimens) {
  const Specimen& first = specimens.front();
  Chart chart =
      record_chart(specimens, "Yield, with the 0.2 % offset line", 0.7 + 200.0 * first.rp02_mpa / first.modulus_mpa);
  for (const Specimen& one : specimens) {
    chart.series.push_back({.style = Series::Style::dashed,
                            .colour = Series::grey,
                            .x = {0.2, 0.2 + 100.0 * one.rp02_mpa / one.modulus_mpa},
                            .y = {0.0, one.rp02_mpa}});
  }
  return chart;
}

Chart extension_chart(const TensileResult& result) {
  Chart chart = flow_chart(result.flow, 1.0);
  const auto add = [&](const char* label, int colour, const material::FlowCurve& law) {
    Series series{.label = label,
                  .style = Series::Style::dashed,
                  .colour = colour,
                  .x = linspace(result.flow.supported_strain, 1.0, 60)};
    for (const double strain : series.x) {
      series.y.push_back(law.stress_mpa(strain));
    }
    chart.series.push_back(std::move(series));
  };
  add("Swift", 1, result.extension.swift);
  add("Hockett-Sherby", 2, result.extension.hockett_sherby);
  return chart;
}

}  // namespace

Json tensile_json(const TensileResult& result, const std::vector<Specimen>& specimens) {
  Json json = flow_json(result.flow);
  const auto& [from_strain, swift, saturating] = result.extension;
  json["extension"] = {{"swift", {{"k_mpa", swift.k_mpa}, {"e0", swift.e0}, {"n", swift.n}}},
                       {"hockett_sherby",
                        {{"sigma0_mpa", saturating.sigma0_mpa},
                         {"saturation_mpa", saturating.saturation_mpa},
                         {"m", saturating.m},
                         {"n", saturating.n}}}};
  Json list = Json::array();
  for (const Specimen& specimen : specimens) {
    Json entry{{"file", specimen.test.source}};
    for (const Figure& figure : figures_of(specimen)) {
      entry[figure.key] = figure.value ? Json(*figure.value) : Json();
    }
    entry["n_strain_range"] = specimen.n_value ? Json{specimen.n_from_strain, specimen.n_to_strain} : Json();
    list.push_back(std::move(entry));
  }
  for (const Figure& figure : figures_of(specimens.front())) {
    std::vector<double> known;
    for (const Json& entry : list) {
      if (entry[figure.key].is_number()) {
        known.push_back(entry[figure.key]);
      }
    }
    json["measured"][figure.key] = known.empty() ? Json() : Json(mean(known));
  }
  json["measured"]["specimens"] = std::move(list);
  return json;
}

TextTable specimen_table(const std::vector<Specimen>& specimens) {
  TextTable table{{"specimen"}};
  for (const Figure& figure : figures_of(specimens.front())) {
    table.front().emplace_back(figure.title);
  }
  for (const Specimen& specimen : specimens) {
    table.push_back({name_of(specimen)});
    for (const Figure& figure : figures_of(specimen)) {
      table.back().push_back(figure.value ? fmt::format("{:.{}f}", *figure.value * figure.scale, figure.decimals)
                                          : "-");
    }
  }
  return table;
}

std::string specimen_csv(const std::vector<Specimen>& specimens) {
  std::vector<std::string> titles;
  for (const Figure& figure : figures_of(specimens.front())) {
    titles.emplace_back(figure.title);
  }
  io::CsvRows rows({"specimen"}, titles);
  for (const Specimen& specimen : specimens) {
    std::vector<double> numbers;
    for (const Figure& figure : figures_of(specimen)) {
      numbers.push_back(figure.value.value_or(NAN) * figure.scale);
    }
    rows.add({name_of(specimen)}, numbers);
  }
  return rows.csv();
}

std::string tensile_html(const TensileResult& result, const std::vector<Specimen>& specimens) {
  Page page("Flow curve from tensile tests");
  page.add_warnings(result.flow.warnings);
  page.add_table(flow_table(result.flow));
  page.add_chart(flow_chart(result.flow, std::ceil(result.flow.supported_strain * 10.0 + 0.2) / 10.0));
  page.add_chart(extension_chart(result));
  page.add_heading("Specimens");
  page.add_table(specimen_table(specimens));
  page.add_chart(record_chart(specimens, "The whole test", INFINITY));
  page.add_chart(yield_chart(specimens));
  return page.html();
}

}  // namespace sheetlab::report
