#include "io/point_histories.hpp"

#include <fmt/core.h>

#include <map>

#include "core/strings.hpp"

namespace sheetlab::io {
using measurement::StrainSequence;
namespace {

const Quantity time{"time", "time relative_time t zeit", "s"};
const Quantity major{"major strain", major_strain_names};
const Quantity minor{"minor strain", minor_strain_names};
const Quantity specimen{"specimen", "specimen sample name probe"};
const Quantity geometry{"geometry", "geometry width breite"};
const Quantity stage{"stage", "stage frame"};

TableFormat history_format() {
  return {.is_header = [](const Table& table) { return time.is_in(table) && major.is_in(table) && minor.is_in(table); },
          .expected = "specimen, time [s], major strain [log] and minor strain [log]",
          .text_columns = fmt::format("{} {}", specimen.names, geometry.names)};
}

PointHistories columns_of(const Table& table) {
  PointHistories histories{.rows = table.rows()};
  for (const Quantity* quantity : {&specimen, &geometry, &stage, &time, &major, &minor}) {
    if (quantity->is_in(table)) {
      histories.uses.push_back(quantity->use(quantity->in(table)));
    }
  }
  return histories;
}

}  // namespace

bool has_point_histories(const File& file) { return has_table(file, history_format()); }

PointHistories point_history_columns(const File& file) { return columns_of(read_table(file, history_format())); }

PointHistories read_point_histories(const File& file, std::optional<StrainMeasure> stated) {
  const Table table = read_table(file, history_format());
  const std::vector<double> times_s = time.values(table);
  const std::vector<double> majors = true_strains(table, major.in(table), stated, 2.0);
  const std::vector<double> minors = true_strains(table, minor.in(table), stated, 2.0);
  const auto column_of = [&](const Quantity& quantity) {
    return quantity.is_in(table) ? &quantity.in(table) : nullptr;
  };
  const Column* names = column_of(specimen);
  const Column* geometries = column_of(geometry);
  const Column* stages = column_of(stage);

  PointHistories histories = columns_of(table);
  std::map<std::string, std::size_t> places;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto require = [&](bool holds, const char* problem, const char* cure) {
      if (!holds) {
        table.fail(table.lines[row], problem, cure);
      }
    };
    if (std::isnan(times_s[row] + majors[row] + minors[row])) {
      continue;
    }
    const std::string name = names != nullptr ? names->texts[row] : file.path.stem().string();
    require(!name.empty(), "the row names no specimen", "name it in every row");
    const auto [place, is_new] = places.try_emplace(name, places.size());
    if (is_new) {
      histories.specimens.push_back({name,
                                     geometries != nullptr ? geometries->texts[row] : "",
                                     {.columns = 1, .rows = 1, .coverage = StrainSequence::Coverage::point}});
    }
    auto& frames = histories.specimens[place->second].sequence.frames;
    const double number = stages != nullptr ? table.numbers(*stages)[row] : static_cast<double>(frames.size());
    require(std::abs(number) < 1e9, "the row has no stage", "give it in every row, or delete the column");
    require(frames.empty() || times_s[row] > frames.back().time_s, "time does not increase",
            "give one point a specimen, and one row a stage, sorted by time");
    require(majors[row] > minors[row] - 0.02, "the major strain lies below the minor strain",
            "check the columns' names");
    frames.push_back(
        {std::lround(number), times_s[row], {static_cast<float>(majors[row])}, {static_cast<float>(minors[row])}});
  }
  if (histories.specimens.empty()) {
    table.fail(table.header_line, "no row has a time and both strains", "export the table again");
  }
  return histories;
}

}  // namespace sheetlab::io
