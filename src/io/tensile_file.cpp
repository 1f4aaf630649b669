#include "io/tensile_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/tensile_header.hpp"

namespace sheetlab::io {
using measurement::TensileTest;
namespace {

constexpr std::string_view load_names =
    "engineering_stress eng_stress nominal_stress technische_spannung tensile_stress stress spannung sigma "
    "standardkraft standard_force force load axial_force axial_load kraft f";
constexpr std::string_view strain_names =
    "engineering_strain eng_strain technische_dehnung tensile_strain axial_strain strain strain_1 epsilon";
constexpr std::string_view extensometer_names =
    "dehnung extensometer_elongation extensometer_strain extensometer_extension extensometer elongation längenänderung "
    "verlängerung";
// Indenters have these too.
constexpr std::string_view travel_names = "standardweg standard_travel";
constexpr std::string_view crosshead_names =
    "extension crosshead_separation crosshead crosshead_travel crosshead_displacement traversenweg nominal_strain "
    "nominelle_dehnung displacement stroke position weg";
constexpr std::string_view width_names =
    "breitenänderung width_change change_in_width width_reduction querdehnung transverse_strain width_strain";

std::string all_strain_names() {
  return fmt::format("{} {} {} {}", strain_names, extensometer_names, travel_names, crosshead_names);
}

/// The file's table, and the columns to take from it.
class TensileTable {
 public:
  TensileTable(const File& file, const TensileOptions& options)
      : load_{.role = "force",
              .names = load_names,
              .unit = "MPa",
              .unit_option = "--force-unit",
              .chosen_column = options.force_column,
              .chosen_unit = options.force_unit},
        strain_{.role = "strain",
                .names = strain_names_,
                .unit = "1",
                .unit_option = "--strain-unit",
                .chosen_column = options.strain_column,
                .chosen_unit = options.strain_unit},
        table_(only_table(file)),
        implied_area_mm2_(complete_zwick_tra(table_)) {
    if (unit_factor(load_.use(load_.in(table_)).unit, "MPa")) {
      load_.role = "stress";
    } else {
      load_.unit = "N";
    }
    if (unit_factor(strain_.use(strain_.in(table_)).unit, "mm")) {
      strain_.role = "extension";
      strain_.unit = "mm";
    }
    if (const Column* column = table_.find(width_names); column != nullptr && !column->unit.empty()) {
      width_ = {.role = "width change", .names = width_names, .unit = unit_factor(column->unit, "mm") ? "mm" : "1"};
    }
  }
  TensileTable(const TensileTable&) = delete;
  TensileTable& operator=(const TensileTable&) = delete;

  [[nodiscard]] TensileColumns columns() const {
    TensileColumns columns{table_.rows(), {load_.use(load_.in(table_)), strain_.use(strain_.in(table_))}};
    if (width_) {
      columns.uses.push_back(width_->use(width_->in(table_)));
    }
    return columns;
  }

  [[nodiscard]] TensileTest test(const TensileOptions& options) const {
    const SpecimenSize stated = stated_size(table_);
    TensileTest test{.source = table_.file.string(),
                     .stress_mpa = load_.values(table_),
                     .strain_is_from_crosshead = is_one_of(strain_.in(table_).name, crosshead_names)};
    if (load_.unit == "N") {
      divide(test.stress_mpa, area_mm2(options, stated, test.warnings));
    } else if (options.area_mm2 > 0.0) {
      test.warnings.emplace_back("the file holds stresses, so --area was not used");
    }
    test.strain = strains(test.warnings);
    if (strain_.unit == "mm") {
      divide(test.strain,
             size(options.gauge_length_mm, stated.gauge_length_mm, "gauge length", "--gauge-length in mm"));
    }
    if (width_ && (width_->unit == "1" || options.width_mm > 0.0 || stated.width_mm)) {
      test.width_loss = width_->values(table_);
      divide(test.width_loss, width_->unit == "1" ? 1.0 : size(options.width_mm, stated.width_mm, "width", "--width"));
    } else if (width_) {
      test.warnings.emplace_back("the r-value needs the initial width; give --width in mm");
    }
    for (std::vector<double>* values : {&test.stress_mpa, &test.strain, &test.width_loss}) {
      make_peak_positive(*values);
    }
    return test;
  }

 private:
  static void divide(std::vector<double>& values, double divisor) {
    std::ranges::for_each(values, [=](double& value) { value /= divisor; });
  }

  /// A merge in version control can leave the same test twice in a file.
  [[nodiscard]] Table only_table(const File& file) const {
    TableFormat format{.expected =
                           "force [N] or stress [MPa], and strain [%] or extension [mm], or name them with "
                           "--force-column and --strain-column",
                       .has_sections = true,
                       .ending_columns = fmt::format("{} {} {}", strain_names, extensometer_names, width_names)};
    if (!load_.is_chosen_by_number() || !strain_.is_chosen_by_number()) {
      format.is_header = [this](const Table& table) { return load_.is_in(table) && strain_.is_in(table); };
    }
    std::vector<Table> tables = read_tables(file, format);
    for (const Table& table : tables) {
      if (&table != &tables.front() && load_.in(table).values != load_.in(tables.front()).values) {
        table.fail(table.header_line, "a second, different test starts here",
                   "save each specimen in a file of its own");
      }
    }
    return std::move(tables.front());
  }

  [[nodiscard]] double size(double given, std::optional<double> stated, const char* name, const char* option) const {
    if (!(given > 0.0) && !stated) {
      table_.fail(table_.header_line, fmt::format("the file does not state the specimen's {}", name),
                  fmt::format("give {}", option));
    }
    return given > 0.0 ? given : *stated;
  }

  [[nodiscard]] double area_mm2(const TensileOptions& options, const SpecimenSize& stated,
                                std::vector<std::string>& warnings) const {
    const double area = size(options.area_mm2, implied_area_mm2_ ? implied_area_mm2_ : stated.area_mm2, "cross-section",
                             "--area in mm2");
    if (const auto other = stated.area_mm2 ? stated.area_mm2 : implied_area_mm2_;
        other && std::abs(*other / area - 1.0) > 0.01) {
      warnings.push_back(
          fmt::format("the area is taken as {:.4g} mm2, though the file also gives {:.4g} mm2", area, *other));
    }
    return area;
  }

  /// A bare "strain" is a ratio or per cent. The modulus, which is checked later, tells a wrong choice.
  [[nodiscard]] std::vector<double> strains(std::vector<std::string>& warnings) const {
    Quantity quantity = strain_;
    const Column& column = strain_.in(table_);
    if (strain_.use(column).unit.empty() && is_one_of(column.name, strain_names)) {
      const bool is_percent = std::ranges::any_of(column.values, [](double value) { return std::abs(value) > 1.0; });
      quantity.chosen_unit = is_percent ? "%" : "1";
      warnings.push_back(fmt::format("the column '{}' has no unit and was read as {}", column.title,
                                     is_percent ? "per cent" : "a plain ratio"));
    }
    return quantity.values(table_);
  }

  std::string strain_names_ = all_strain_names();
  Quantity load_;
  Quantity strain_;
  std::optional<Quantity> width_;
  Table table_;
  std::optional<double> implied_area_mm2_;
};

}  // namespace

TensileTest read_tensile_test(const File& file, const TensileOptions& options) {
  return TensileTable(file, options).test(options);
}

TensileColumns tensile_columns(const File& file) { return TensileTable(file, {}).columns(); }

bool has_tensile_test(const File& file) {
  const auto is_header = [](const Table& table) {
    const bool has_stress = table.has("stress spannung");
    return table.has(load_names) &&
           (table.has(strain_names) || table.has(extensometer_names) || table.has(width_names) ||
            table.has("extension crosshead crosshead_separation traversenweg") ||
            (has_stress && table.has(travel_names)));
  };
  return has_table(file, {.is_header = is_header});
}

}  // namespace sheetlab::io
