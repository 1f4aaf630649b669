#pragma once

#include <string>

#include "forming/reading/sheet_grid.hpp"

namespace sheetlab::forming {

/// Turns the stages of one specimen into frames of true strain.
class FrameMaker {
 public:
  /// `stated` is the user's word on the strain measure. Throws InputError, naming `source`.
  FrameMaker(const measurement::DicStage& first, std::optional<measurement::StrainMeasure> stated,
             const std::filesystem::path& source);

  [[nodiscard]] const SheetGrid& grid() const { return grid_; }

  /// Looks for the measure and unit in which this stage's unnamed strains agree with its coordinates.
  void match_scale(const measurement::DicStage& stage);
  /// For when the coordinates do not tell: takes the user's word, or throws InputError to ask for it.
  void take_stated_scale();
  [[nodiscard]] bool has_scale() const { return scale_.has_value(); }

  /// The strains come from the coordinates if the stage has none, or none that can be read yet.
  [[nodiscard]] measurement::StrainFrame frame_of(const measurement::DicStage& stage) const;

  /// Where the strains come from, in words.
  [[nodiscard]] std::string strain_origin() const;
  /// Empty unless the strains are counted from a stage that may not be the undeformed one.
  [[nodiscard]] const std::string& warning() const { return warning_; }

 private:
  void check_undeformed(const measurement::DicStage& first);
  [[nodiscard]] measurement::StrainFrame resample(const measurement::DicStage& stage) const;

  std::filesystem::path source_;
  SheetGrid grid_;
  measurement::DicStage::Strains strains_;
  std::optional<measurement::StrainMeasure> stated_;
  std::vector<float> first_major_;  ///< As written; empty if the grid's reference is the undeformed sheet.
  std::optional<measurement::StrainScale> scale_;
  bool is_matched_ = false;
  std::string warning_;
};

}  // namespace sheetlab::forming
