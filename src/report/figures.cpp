#include "report/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace sheetlab::report {
namespace {

std::string spelled_out(std::string name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> units{
      {{"_nm_per_n", "nm/N"}, {"_um", "um"}, {"_mm", "mm"}, {"_n", "N"}, {"_mpa", "MPa"}, {"_percent", "%"}}};
  for (const auto& [ending, unit] : units) {
    if (name.ends_with(ending)) {
      name = fmt::format("{} [{}]", name.substr(0, name.size() - ending.size()), unit);
    }
  }
  std::ranges::replace(name, '_', ' ');
  return name;
}

}  // namespace

Json figures_json(const indentation::Figures& figures) {
  Json json = Json::object();
  for (const auto& [name, value] : figures) {
    json[name] = value;
  }
  return json;
}

TextTable figures_table(const std::string& heading, const indentation::Figures& figures) {
  TextTable table{{heading, "value"}};
  for (const auto& [name, value] : figures) {
    table.push_back(
        {spelled_out(name), fmt::format("{:.{}g}", value, std::abs(value) < 10.0 && name != "imperfection" ? 3 : 5)});
  }
  return table;
}

}  // namespace sheetlab::report
