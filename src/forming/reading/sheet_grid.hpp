#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <optional>

#include "forming/reading/scattered_grid.hpp"
#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

/// A regular grid in the undeformed sheet, onto which every stage of a specimen is put.
class SheetGrid {
 public:
  /// Throws InputError, naming `source`, if the stage's points form no usable field.
  SheetGrid(const measurement::DicStage& first, std::filesystem::path source);

  /// Without frames.
  [[nodiscard]] const measurement::StrainSequence& shape() const { return shape_; }
  /// By node: before the test if the files hold displacements, else in the first stage.
  [[nodiscard]] const std::vector<measurement::Position>& reference_mm() const { return reference_mm_; }

  /// The strains stay as the stage has them.
  [[nodiscard]] measurement::StrainFrame resample(const measurement::DicStage& stage) const;

 private:
  void follow_indices(const measurement::DicStage& first);
  [[nodiscard]] measurement::StrainFrame by_index(const measurement::DicStage& stage) const;
  [[nodiscard]] double pitch_mm(const measurement::StrainFrame& first, int stride) const;
  void check_size() const;
  [[noreturn]] void fail(std::string problem, std::string cure) const;

  std::filesystem::path source_;
  measurement::StrainSequence shape_;
  std::vector<measurement::Position> reference_mm_;
  cv::Point first_index_;
  cv::Point index_step_;
  std::optional<ScatteredGrid> scattered_;
};

}  // namespace sheetlab::forming
