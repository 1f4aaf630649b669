#pragma once

#include "io/table.hpp"
#include "measurement/strain_sequence.hpp"

/// Principal strains in any table, and the measure that they are written in.
namespace sheetlab::io {

using measurement::StrainMeasure;

constexpr std::string_view major_strain_names = "major_strain major major_true_strain hauptformänderung";
constexpr std::string_view minor_strain_names = "minor_strain minor minor_true_strain nebenformänderung";

/// "log", "engineering" or "green"; an empty name gives none.
[[nodiscard]] std::optional<StrainMeasure> strain_measure_named(const std::string& name);

/// The scale that a column's unit and the user's word settle between them, if they do.
[[nodiscard]] std::optional<measurement::StrainScale> stated_scale(const Table& table, const Column& strain,
                                                                   std::optional<StrainMeasure> stated);

[[noreturn]] void ask_for_strain_measure(const std::filesystem::path& file, long line);

/// Throws InputError if the measure is unknown, or a strain's size exceeds `largest`.
[[nodiscard]] std::vector<double> true_strains(const Table& table, const Column& column,
                                               std::optional<StrainMeasure> stated, double largest);

}  // namespace sheetlab::io
