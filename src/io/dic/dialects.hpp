#pragma once

#include <array>
#include <vector>

#include "io/dic_stage_file.hpp"
#include "io/table.hpp"

/// Each dialect picks its columns; what is done with them is the same for all.
namespace sheetlab::io::dic {

constexpr std::size_t most_points = 10'000'000;

/// By row of the file. NaN in a position marks an invalid point; a quantity that the file lacks is empty.
struct StageColumns {
  DicStageFile read;  ///< All but the facets.
  std::vector<double> column, row;
  std::array<std::vector<double>, 3> position_mm, displacement_mm;
  std::vector<double> major, minor;
  std::optional<measurement::StrainScale> scale;  ///< Where the file or the user settles it.
  std::vector<long> lines;
  long header_line = 0;
};

[[nodiscard]] bool is_facet_table(const Table& table);
[[nodiscard]] bool is_gom(const Table& table);
[[nodiscard]] bool is_vic3d(const Table& table);
[[nodiscard]] bool is_hdf5(const File& file);

[[nodiscard]] StageColumns read_facet_table(const Table& table, std::optional<StrainMeasure> stated);
[[nodiscard]] StageColumns read_gom(const Table& table, std::optional<StrainMeasure> stated);
[[nodiscard]] StageColumns read_vic3d(const Table& table, std::optional<StrainMeasure> stated);
[[nodiscard]] StageColumns read_istra4d(const File& file);

/// The value of a note such as "# Time: 1.5 s".
[[nodiscard]] std::optional<Note> note_named(const Table& table, std::string_view key);
/// Its number, converted to `unit` if there is one.
[[nodiscard]] std::optional<double> noted(const Table& table, std::string_view key, std::string_view unit);

/// Throws InputError if the two differ in their units.
void take_strains(const Table& table, const Column& major, const Column& minor, std::optional<StrainMeasure> stated,
                  StageColumns& columns);

}  // namespace sheetlab::io::dic
