#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <optional>

#include "measurement/rig.hpp"

namespace sheetlab::io {

/// A TOML file of settings. Keys are paths in lower case, such as "test.force_n". Every fault throws InputError.
class TomlFile {
 public:
  TomlFile(std::filesystem::path path, const std::string& text);

  [[nodiscard]] const toml::node* find(std::string_view key) const { return root_.at_path(key).node(); }
  /// Null if there is no such section; an empty name gives the file's top.
  [[nodiscard]] const toml::table* section(std::string_view name) const;
  /// `keys` are the known ones, separated by spaces.
  void check_keys(const toml::table* table, std::string_view keys) const;

  [[nodiscard]] std::optional<std::string> word(std::string_view key) const;
  [[nodiscard]] double number(const toml::node& node, std::string_view key, measurement::Range allowed) const;
  /// These leave the value alone if the key is absent.
  void read(std::string_view key, double& value, measurement::Range allowed, double scale = 1.0) const;
  void read(std::string_view key, measurement::Range& range, measurement::Range allowed) const;

  [[noreturn]] void fail(const toml::node* node, std::string problem, std::string cure) const;

 private:
  void lower_keys(toml::table& table) const;

  std::filesystem::path path_;
  toml::table root_;
};

}  // namespace sheetlab::io
