#include "io/campaign_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "io/text.hpp"
#include "io/toml_file.hpp"

namespace sheetlab::io {
namespace {

/// A heat or a direction may well be typed as a bare number.
std::string text_of(const TomlFile& toml, std::string_view key) {
  const toml::node* node = toml.find(key);
  return node != nullptr && node->is_number() ? fmt::format("{}", node->value_or(0.0)) : toml.word(key).value_or("");
}

std::optional<double> optional_number(const TomlFile& toml, std::string_view key, measurement::Range allowed) {
  const toml::node* node = toml.find(key);
  return node != nullptr ? std::optional(toml.number(*node, key, allowed)) : std::nullopt;
}

measurement::SectionOptions section_options(const TomlFile& toml) {
  toml.check_keys(toml.section("section"), "sections spacing_mm length_mm peak_width_mm inner_reach_mm window_mm");
  measurement::SectionOptions options;
  options.sections = static_cast<int>(optional_number(toml, "section.sections", {1, 9}).value_or(options.sections));
  toml.read("section.spacing_mm", options.spacing_mm, {0.1, 10.0});
  toml.read("section.length_mm", options.length_mm, {1.0, 40.0});
  toml.read("section.peak_width_mm", options.peak_width_mm, {1.0, 20.0});
  toml.read("section.inner_reach_mm", options.inner_reach_mm, {1.0, 20.0});
  toml.read("section.window_mm", options.window_mm, {1.0, 20.0});
  return options;
}

measurement::SpecimenNote specimen_note(const TomlFile& toml, std::string_view name, const toml::node& node) {
  if (!node.is_table()) {
    toml.fail(&node, fmt::format("'{}' must be a section", name), fmt::format("write [specimens.{}]", name));
  }
  const toml::table& table = *node.as_table();
  toml.check_keys(&table, "leave_out onset_stage");
  measurement::SpecimenNote note{.name = std::string(name), .line = node.source().begin.line};
  if (const toml::node* reason = table.get("leave_out")) {
    if (!reason->is_string() && !reason->is_boolean()) {
      toml.fail(reason, "leave_out is neither true nor a reason", "put the reason in quotes");
    }
    if (reason->is_string() || reason->value_or(false)) {
      note.left_out = reason->value_or<std::string>("no reason is given");
    }
  }
  if (const toml::node* stage = table.get("onset_stage")) {
    note.onset_stage = std::lround(toml.number(*stage, "onset_stage", {0.0, 1e9}));
  }
  return note;
}

}  // namespace

measurement::CampaignNotes read_campaign_notes(const File& file) {
  const TomlFile toml(file.path, decode_text(file));
  toml.check_keys(toml.section(""),
                  "grade heat rolling_direction lubricant operator punch_speed_mm_per_s punch_diameter_mm thickness_mm "
                  "apex_share section specimens");
  measurement::CampaignNotes notes{.grade = text_of(toml, "grade"),
                                   .heat = text_of(toml, "heat"),
                                   .rolling_direction = text_of(toml, "rolling_direction"),
                                   .lubricant = text_of(toml, "lubricant"),
                                   .operator_name = text_of(toml, "operator"),
                                   .punch_speed_mm_per_s = optional_number(toml, "punch_speed_mm_per_s", {1e-3, 1e4}),
                                   .thickness_mm = optional_number(toml, "thickness_mm", {0.01, 10.0}),
                                   .section = section_options(toml)};
  toml.read("punch_diameter_mm", notes.punch_diameter_mm, {10.0, 240.0});
  toml.read("apex_share", notes.apex_share, {0.01, 1.0});
  if (const toml::table* specimens = toml.section("specimens")) {
    for (const auto& [name, node] : *specimens) {
      notes.specimens.push_back(specimen_note(toml, name.str(), node));
    }
  }
  return notes;
}

}  // namespace sheetlab::io
