#include "api/inspect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "indentation/photo/indent_photo.hpp"
#include "io/dic_stage_file.hpp"
#include "io/file_kind.hpp"
#include "io/flow_curve_file.hpp"
#include "io/image_file.hpp"
#include "io/point_histories.hpp"
#include "io/tensile_file.hpp"
#include "io/trace_file.hpp"
#include "report/page.hpp"

namespace sheetlab::api {
namespace {

Json describe_curves(const io::File& file, const io::CurveColumns& columns) {
  Json tests = Json::array();
  for (const measurement::Curve& curve : io::read_curves(file, columns)) {
    const auto peak = std::ranges::max_element(curve.force_n);
    tests.push_back({{"rows", curve.force_n.size()},
                     {"peak_force_n", *peak},
                     {"peak_depth_um", curve.depth_um[peak - curve.force_n.begin()]},
                     {"greatest_depth_um", std::ranges::max(curve.depth_um)}});
  }
  return {{"tests", tests}};
}

Json describe_height_map(const measurement::HeightMap& map) {
  return {{"columns", map.columns},
          {"rows", map.rows},
          {"pitch_um", {map.pitch_x_um, map.pitch_y_um}},
          {"invalid", map.count_invalid()},
          {"rms_um", map.rms_um()}};
}

Json describe_photo(const measurement::Image& image) {
  Json facts{{"columns", image.columns}, {"rows", image.rows}, {"diameter_px", nullptr}};
  try {
    const indentation::PhotoIndent indent = indentation::measure_indent(image);
    facts.update({{"diameter_px", indent.diameter_px},
                  {"uncertainty_px", indent.uncertainty_px},
                  {"centre_px", {indent.x_px, indent.y_px}},
                  {"ovality", indent.ovality},
                  {"indent", indent.is_bright ? "bright" : "dark"}});
  } catch (const Refusal& refusal) {
    facts["reason"] = refusal.fault().problem;
  }
  return facts;
}

Json describe_columns(std::size_t rows, const std::vector<io::ColumnUse>& uses) {
  Json columns = Json::array();
  for (const io::ColumnUse& use : uses) {
    columns.push_back({{"role", use.role}, {"title", use.title}, {"unit", use.unit}});
  }
  return {{"rows", rows}, {"columns", columns}};
}

Json describe_stage(const io::DicStageFile& read) {
  const measurement::DicStage& stage = read.stage;
  constexpr std::array layouts{"grid", "scattered", "section"};
  constexpr std::array strains{"principal, in a known measure",
                               "principal, in a measure that the coordinates must show",
                               "to be computed from the coordinates"};
  Json facts{{"points", read.rows},
             {"valid", stage.facets.size()},
             {"dialect", read.dialect},
             {"layout", layouts.at(static_cast<std::size_t>(stage.layout))},
             {"stage", stage.stage.value_or(0)},
             {"time_s", stage.time_s ? Json(*stage.time_s) : Json()},
             {"strains", strains.at(static_cast<std::size_t>(stage.strains))}};
  if (stage.strains != measurement::DicStage::Strains::none && !stage.facets.empty()) {
    using Facet = measurement::DicStage::Facet;
    facts["greatest_major"] = read.has_major ? Json(std::ranges::max(stage.facets, {}, &Facet::major).major) : Json();
    facts["least_minor"] = read.has_minor ? Json(std::ranges::min(stage.facets, {}, &Facet::minor).minor) : Json();
  }
  return facts;
}

Json describe(const io::File& file, io::FileKind kind, const InspectRequest& request) {
  switch (kind) {
    case io::FileKind::curve:
      return describe_curves(file, request.curve);
    case io::FileKind::height_map:
      return describe_height_map(io::read_height_map(file, request.map));
    case io::FileKind::photo:
      return describe_photo(io::read_image(file));
    case io::FileKind::profile: {
      std::vector<io::ColumnUse> uses;
      const measurement::Trace trace = io::read_trace(file, &uses);
      return describe_columns(trace.x_um.size(), uses);
    }
    case io::FileKind::tensile: {
      const io::TensileColumns columns = io::tensile_columns(file);
      return describe_columns(columns.rows, columns.uses);
    }
    case io::FileKind::flow_curve: {
      const auto curve = std::get<material::Tabulated>(io::read_flow_curve(file).law());
      return {{"rows", curve.plastic_strain.size()}, {"last_plastic_strain", curve.plastic_strain.back()}};
    }
    case io::FileKind::dic_stage:
      return describe_stage(io::read_dic_stage(file));
    case io::FileKind::point_histories: {
      const io::PointHistories histories = io::point_history_columns(file);
      return describe_columns(histories.rows, histories.uses);
    }
    case io::FileKind::unknown:
      break;
  }
  throw InputError(
      {.file = file.path,
       .line = 1,
       .problem = "the file is no scan or image, and no line names columns that sheetlab knows",
       .cure = "add a header such as 'depth [um],force [N]', 'x [um],z [um]' or 'strain [%],stress [MPa]'"});
}

std::string text_of(const Json& value) {
  if (value.is_array()) {
    return text_of(value.front()) + ", " + text_of(value.back());
  }
  if (value.is_number_float()) {
    return fmt::format("{:.6g}", value.get<double>());
  }
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "-" : value.dump();
}

/// Plain facts first, then each list of records as a table.
std::string summary_of(const Json& facts) {
  report::TextTable plain;
  std::string lists;
  for (const auto& [key, value] : facts.items()) {
    if (!value.is_array() || !value.front().is_object()) {
      plain.push_back({key, text_of(value)});
      continue;
    }
    report::TextTable table(1);
    for (const auto& field : value.front().items()) {
      table.front().push_back(field.key());
    }
    for (const Json& record : value) {
      std::ranges::transform(record, std::back_inserter(table.emplace_back()), text_of);
    }
    lists.append("\n").append(report::to_text(table));
  }
  return report::to_text(plain) + lists;
}

}  // namespace

Outcome inspect(const InspectRequest& request) {
  Inputs inputs;
  const io::File file = inputs.read(request.file);
  const bool names_column = !request.curve.force_column.empty() || !request.curve.depth_column.empty();
  const io::FileKind kind = names_column ? io::FileKind::curve : io::recognise(file);
  Json facts{{"kind", io::name_of(kind)}};
  facts.update(describe(file, kind, request));
  std::string summary = summary_of(facts);
  Json result{{"schema", "sheetlab.inspection/1"}};
  result.update(facts);
  return deliver(std::move(result), std::move(summary), {}, request.common, inputs);
}

}  // namespace sheetlab::api
