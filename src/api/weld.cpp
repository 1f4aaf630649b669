#include "api/weld.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "api/weld_sites.hpp"
#include "core/option_range.hpp"
#include "io/json_file.hpp"
#include "report/flow_result.hpp"
#include "report/weld_page.hpp"
#include "report/weld_result.hpp"

namespace sheetlab::api {
namespace welds = indentation::weld;
namespace {

std::vector<welds::Site> sites_of(const WeldRequest& request, Inputs& inputs) {
  if (request.pitch_mm != 0.0) {
    require_range("the pitch in mm", request.pitch_mm, 1e-4, 100.0);
  }
  if (request.files.empty() || (request.files.size() > 1 && request.pitch_mm == 0.0) ||
      std::ranges::any_of(request.files, &std::filesystem::path::empty)) {
    throw InputError({.problem = "the indents' positions are unknown",
                      .cure = "give one table with x_mm and file, or the files in order with --pitch MM"});
  }
  return request.pitch_mm > 0.0 ? sites_at_pitch(request.files, request.pitch_mm, request.reading, inputs)
                                : sites_of_table(request.files.front(), request.reading, inputs);
}

std::optional<welds::Point> centre_of(const WeldRequest& request, const std::vector<welds::Site>& sites) {
  if (request.centre_mm.empty()) {
    return std::nullopt;
  }
  std::vector<welds::Point> points(sites.size());
  std::ranges::transform(sites, points.begin(), &welds::Site::point);
  const auto [low, high] = welds::box_around(points);
  const welds::Point centre{request.centre_mm[0],
                            request.centre_mm.size() > 1 ? request.centre_mm[1] : 0.5 * (low.y_mm + high.y_mm)};
  const double margin_mm = 0.25 * welds::distance_mm(low, high);
  require_range("the centre's x in mm", centre.x_mm, low.x_mm - margin_mm, high.x_mm + margin_mm);
  require_range("the centre's y in mm", centre.y_mm, low.y_mm - margin_mm, high.y_mm + margin_mm);
  return centre;
}

/// The zones that an earlier result in the folder names, and this one does not have, would pass for its own.
std::vector<std::filesystem::path> outdated_zone_files(const std::filesystem::path& folder, const welds::Weld& found) {
  if (folder.empty()) {
    return {};
  }
  std::set<std::filesystem::path> stems;
  try {
    io::read_json(io::read_file(folder / "result.json"), "", [&](const Json& earlier) {
      for (const Json& zone : earlier.at("zones")) {
        if (const Json& file = zone.at("file"); file.is_string()) {
          stems.insert("zones" / std::filesystem::path(file.get<std::string>()).stem());
        }
      }
    });
  } catch (const InputError&) {
    return {};
  }
  for (std::size_t k = 0; k < found.zones.size(); ++k) {
    stems.erase(found.zones[k].result ? report::zone_stem(found, k) : "");
  }
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& stem : stems) {
    files.insert(files.end(), {(folder / stem).concat(".json"), (folder / stem).concat(".csv")});
  }
  return files;
}

}  // namespace

Outcome weld(const WeldRequest& request) {
  Inputs inputs;
  const measurement::Rig rig = load_rig_for(request.method, request.rig, inputs);
  const Method method(request.method, rig, request.common.seed, inputs);
  const std::vector<welds::Site> sites = sites_of(request, inputs);
  const welds::Weld found = welds::read_weld(
      sites, rig, [&](const indentation::Evidence& evidence) { return method.estimate(evidence); },
      centre_of(request, sites));

  const auto record = [&](Json json) {
    json["options"] = options_json({.reading = request.reading});
    json["options"].update(
        {{"pitch_mm", request.pitch_mm > 0.0 ? Json(request.pitch_mm) : Json()}, {"centre_mm", request.centre_mm}});
    method.record(json);
    return json;
  };
  const auto make_files = [&] {
    std::vector<io::File> files{{"indents.csv", report::indents_csv(found)},
                                {"zones.csv", report::zones_csv(found)},
                                {"report.html", report::weld_html(found)}};
    for (std::size_t k = 0; k < found.zones.size(); ++k) {
      if (const auto& pooled = found.zones[k].result) {
        const std::string stem = report::zone_stem(found, k);
        files.push_back(
            {stem + ".json", stamp(record(report::zone_flow_json(found, *pooled, k)), request.common, inputs)});
        files.push_back({stem + ".csv", report::flow_csv(pooled->flow)});
      }
    }
    return files;
  };
  return deliver(record(report::weld_json(found)), report::weld_summary(found) + warning_lines(found.warnings),
                 make_files, request.common, inputs, outdated_zone_files(request.common.output, found));
}

}  // namespace sheetlab::api
