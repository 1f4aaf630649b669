#include "io/limit_curve_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/errors.hpp"
#include "io/json_file.hpp"
#include "io/strain_table.hpp"

namespace sheetlab::io {
using measurement::LimitCurve;
namespace {

/// A part may lack a point, but a curve that lacks one would be another curve.
StrainTable whole_table(const File& file) {
  StrainTable strains = read_strain_table(file, {});
  if (strains.first_partial_line > 0) {
    throw InputError({.file = file.path,
                      .line = strains.first_partial_line,
                      .problem = "the row lacks one of its strains",
                      .cure = "complete or delete it"});
  }
  return strains;
}

measurement::StrainPoints points_of(const Json& curve) {
  return {curve.at("minor").get<std::vector<double>>(), curve.at("major").get<std::vector<double>>()};
}

const Json& chosen_curve(const File& file, const Json& result, const std::string& method) {
  const Json& holder = method == "recommended" || !result.contains("curves") ? result : result.at("curves");
  if (holder.contains(method) && holder.at(method).is_object() && !holder.at(method).at("minor").empty()) {
    return holder.at(method);
  }
  std::vector<std::string> known;
  const Json curves = result.value("curves", Json::object());
  for (const auto& [name, curve] : curves.items()) {
    known.insert(known.end(), static_cast<std::size_t>(curve.is_object() && !curve.at("minor").empty()), name);
  }
  throw InputError({.file = file.path,
                    .problem = fmt::format("the result has no curve '{}'", method),
                    .cure = known.empty() ? "give a result with limits"
                                          : fmt::format("choose from {} with --limit", fmt::join(known, ", "))});
}

LimitCurve from_result(const File& file, const std::string& method) {
  const std::string cure =
      R"(give a result with "schema": "sheetlab.flc/1", and lists "minor" and "major" in its curve)";
  LimitCurve curve;
  read_json(file, cure, [&](const Json& result) {
    if (result.value("schema", "") != "sheetlab.flc/1") {
      throw InputError({.file = file.path, .problem = "the JSON file is no forming limit curve", .cure = cure});
    }
    const Json& chosen = chosen_curve(file, result, method);
    const auto methods = chosen.value("method", std::set<std::string>{});
    const bool has_parts = !methods.empty() && methods != std::set{method};
    curve = {points_of(chosen), has_parts ? fmt::format("{} ({})", method, fmt::join(methods, ", ")) : method,
             result.value("prediction", Json()).is_object()};
    if (result.value("thickness_mm", Json()).is_number()) {
      curve.thickness_mm = result.at("thickness_mm").get<double>();
    }
    if (const Json band = chosen.value("band", Json()); band.is_object()) {
      curve.low = points_of(band.at("low"));
      curve.high = points_of(band.at("high"));
    }
  });
  return curve;
}

}  // namespace

LimitCurve read_limit_curve(const File& file, const std::string& method) {
  LimitCurve curve = is_json(file) ? from_result(file, method) : LimitCurve{whole_table(file), "table"};
  const auto is_sound = [](const measurement::StrainPoints& points) {
    return points.minor.size() == points.major.size() &&
           std::ranges::all_of(points.major, [](double major) { return major > 0.0 && major < largest_strain; }) &&
           std::ranges::all_of(points.minor, [](double minor) { return std::abs(minor) < largest_strain; });
  };
  if (!is_sound(curve) || !is_sound(curve.low) || !is_sound(curve.high)) {
    throw InputError({.file = file.path,
                      .problem = "the curve lacks a strain, or has a major strain outside 0 to 3",
                      .cure = "give pairs of true strains, as plain ratios"});
  }
  static_cast<measurement::StrainPoints&>(curve) = in_rising_order(curve);
  return curve;
}

LimitCurve read_whole_limit_curve(const File& file, const std::string& method) {
  LimitCurve curve = read_limit_curve(file, method);
  if (curve.minor.size() < 2) {
    throw Refusal(
        {.file = file.path, .problem = "one point is no forming limit curve", .cure = "test more geometries"});
  }
  return curve;
}

}  // namespace sheetlab::io
