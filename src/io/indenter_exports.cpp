#include "io/indenter_exports.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/strings.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

/// The number that ends the last note starting with `key`.
std::optional<double> stated_number(const Table& table, std::string_view key) {
  std::optional<double> number;
  for (const Note& note : table.notes) {
    if (const std::string text = lower_case(trim(note.text)); text.starts_with(key)) {
      number = parse_number(std::string_view(text).substr(text.find_last_of(" \t=:") + 1));
    }
  }
  return number;
}

[[noreturn]] void fail_as_cut_off(const Table& table, const std::string& evidence) {
  table.fail(table.lines.back(), "the file is cut off: " + evidence, "export it again");
}

}  // namespace

bool is_fischerscope(const std::vector<Table>& tables) {
  const Table& first = tables.front();
  return first.has("f") && first.has("h") && std::ranges::any_of(first.notes, [](const Note& note) {
           return lower_case(note.text).find(".hap") != std::string::npos;
         });
}

void complete_fischerscope(std::vector<Table>& tables, const File& file) {
  for (Table& table : tables) {
    for (Column& column : table.columns) {
      if (column.unit.empty() && is_one_of(column.name, "f h t")) {
        column.unit = column.name == "f" ? "mN" : column.name == "h" ? "um" : "s";
      }
    }
  }
  const Table& last = tables.back();
  const Column* depth = last.find("h");
  const auto stated_depth_um = stated_number(last, "hmax");
  if (depth != nullptr && stated_depth_um && std::ranges::max(depth->values) < 0.95 * *stated_depth_um) {
    fail_as_cut_off(last, fmt::format("the last test does not reach its stated depth of {:g} um", *stated_depth_um));
  }
  // One application runs every test for the same time.
  const bool others_agree = tables.size() > 1 && std::all_of(tables.begin(), tables.end() - 1, [&](const Table& table) {
                              return table.rows() == tables.front().rows();
                            });
  const bool ends_within_line = trim(file.bytes).size() == file.bytes.size();
  if (others_agree && last.rows() < tables.front().rows() && (tables.size() > 2 || ends_within_line)) {
    fail_as_cut_off(last, fmt::format("the last test has {} rows, the others {}", last.rows(), tables.front().rows()));
  }
}

void check_announced_points(const Table& table) {
  for (const char* key : {"number of points", "test data points"}) {
    if (const auto count = stated_number(table, key); count && *count > static_cast<double>(table.rows())) {
      fail_as_cut_off(table, fmt::format("it announces {:g} points but holds {}", *count, table.rows()));
    }
  }
}

}  // namespace sheetlab::io
