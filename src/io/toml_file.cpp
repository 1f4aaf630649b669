#include "io/toml_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
using measurement::Range;

TomlFile::TomlFile(std::filesystem::path path, const std::string& text) : path_(std::move(path)) {
  try {
    root_ = toml::parse(with_plain_spaces(text));
  } catch (const toml::parse_error& error) {
    throw InputError({.file = path_,
                      .line = error.source().begin.line,
                      .problem = std::string(error.description()),
                      .cure = "write TOML: key = value, with decimal points and words in quotes"});
  }
  lower_keys(root_);
}

void TomlFile::lower_keys(toml::table& table) const {
  toml::table lowered;
  for (auto&& [key, node] : table) {
    if (node.is_table()) {
      lower_keys(*node.as_table());
    }
    if (lowered.contains(lower_case(key.str()))) {
      fail(&node, fmt::format("the key '{}' stands twice", key.str()), "keep one");
    }
    lowered.insert(lower_case(key.str()), std::move(node));
  }
  table.clear();
  for (auto&& [key, node] : lowered) {
    table.insert(key, std::move(node));
  }
}

const toml::table* TomlFile::section(std::string_view name) const {
  const toml::node* node = name.empty() ? &root_ : find(name);
  if (node != nullptr && !node->is_table()) {
    fail(node, fmt::format("'{}' must be a section", name), fmt::format("write [{}]", name));
  }
  return node != nullptr ? node->as_table() : nullptr;
}

void TomlFile::check_keys(const toml::table* table, std::string_view keys) const {
  if (table == nullptr) {
    return;
  }
  for (const auto& [key, node] : *table) {
    if (!is_one_of(key.str(), keys)) {
      fail(&node, fmt::format("the key '{}' is unknown here", key.str()), fmt::format("use one of: {}", keys));
    }
  }
}

std::optional<std::string> TomlFile::word(std::string_view key) const {
  const toml::node* node = find(key);
  if (node != nullptr && !node->is_string()) {
    fail(node, fmt::format("{} is not a word", key), "put it in quotes");
  }
  return node != nullptr ? node->value<std::string>() : std::nullopt;
}

double TomlFile::number(const toml::node& node, std::string_view key, Range allowed) const {
  const double value = node.is_number() ? node.value_or(0.0) : NAN;
  if (!allowed.holds(value)) {
    fail(&node, fmt::format("{} must be a number from {:g} to {:g}", key, allowed.low, allowed.high),
         node.is_string() ? "write it without quotes or a unit" : "check the value and its unit");
  }
  return value;
}

void TomlFile::read(std::string_view key, double& value, Range allowed, double scale) const {
  if (const toml::node* node = find(key)) {
    value = scale * number(*node, key, allowed);
  }
}

void TomlFile::read(std::string_view key, Range& range, Range allowed) const {
  const toml::node* node = find(key);
  if (node == nullptr) {
    return;
  }
  const toml::array* pair = node->is_array() && node->as_array()->size() == 2 ? node->as_array() : nullptr;
  range = {number(pair != nullptr ? pair->front() : *node, key, allowed),
           number(pair != nullptr ? pair->back() : *node, key, allowed)};
  if (range.width() < 0.0) {
    fail(node, fmt::format("the range of {} falls", key), "write [low, high]");
  }
}

void TomlFile::fail(const toml::node* node, std::string problem, std::string cure) const {
  throw InputError({.file = path_,
                    .line = node != nullptr ? node->source().begin.line : 0,
                    .problem = std::move(problem),
                    .cure = std::move(cure)});
}

}  // namespace sheetlab::io
