#pragma once

#include <array>
#include <vector>

#include "io/dic_stage_file.hpp"
#include "io/table.hpp"

/// Each dialect picks its columns; what is done with them is the same for all.
namespace sheetlab::io::dic {

constexpr std::string_view major_names = "major_strain major major_true_strain hauptformänderung";
constexpr std::string_view minor_names = "minor_strain minor minor_true_strain nebenformänderung";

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

[[noreturn]] void fail(const Table& table, long line, std::string problem, std::string cure);

/// The value of a note such as "# Time: 1.5 s".
[[nodiscard]] std::optional<Note> note_named(const Table& table, std::string_view key);
/// Its number, converted to `unit` if there is one.
[[nodiscard]] std::optional<double> noted(const Table& table, std::string_view key, std::string_view unit);

/// The scale that a column's unit and the user's word settle between them, if they do.
[[nodiscard]] std::optional<measurement::StrainScale> stated_scale(const Table& table, const Column& strain,
                                                                   std::optional<StrainMeasure> stated);

}  // namespace sheetlab::io::dic
