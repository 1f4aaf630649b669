#pragma once

#include <deque>
#include <optional>

#include "forming/reading/frame_maker.hpp"
#include "forming/siamese/model.hpp"
#include "forming/specimen.hpp"
#include "learn/conv_pass.hpp"

namespace sheetlab::forming {

enum class Phase { homogeneous, transition, necking, fracture };

struct Verdict {
  Phase phase = Phase::homogeneous;
  double necking_probability = 0.0;
};

/// Judges each stage of a running test from it and the ones before. Once necking, a test stays so until it cracks.
class LiveTest {
 public:
  /// The model must outlive the object.
  LiveTest(const NeckingModel& model, std::optional<measurement::StrainMeasure> stated, std::filesystem::path source);

  /// Forgets all stages, and takes this one as the first. Throws InputError if it is no usable field.
  void start(const measurement::DicStage& first);
  [[nodiscard]] Verdict add(const measurement::DicStage& stage);

 private:
  void settle_scale(const measurement::DicStage& stage);
  void append(measurement::StrainFrame frame);
  [[nodiscard]] Eigen::Vector3d phases_over(const FrameSpan& span);
  [[nodiscard]] Verdict judge();

  const NeckingModel& model_;
  learn::ConvPass pass_;
  std::optional<measurement::StrainMeasure> stated_;
  std::filesystem::path source_;
  std::optional<FrameMaker> maker_;
  measurement::StrainSequence measured_;  ///< The last few frames with their lost points, which show a crack.
  Specimen specimen_;                     ///< The recent frames, repaired.
  std::size_t frames_seen_ = 0;
  std::vector<std::size_t> last_valid_;
  std::deque<double> noises_;
  int unmatched_stages_ = 0;
  double probability_before_ = 0.0;
  Verdict verdict_;
};

}  // namespace sheetlab::forming
