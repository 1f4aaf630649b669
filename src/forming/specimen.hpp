#pragma once

#include <string>
#include <vector>

#include "forming/crack.hpp"
#include "forming/neck.hpp"
#include "forming/reading/recording.hpp"
#include "forming/sheet_shape.hpp"

namespace sheetlab::forming {

/// Two frames whose difference shows the strain rate.
struct FrameSpan {
  std::size_t from = 0;
  std::size_t to = 0;
};

/// A recording made ready for the necking methods: it ends before the crack, and has no lost points or outliers.
struct Specimen {
  measurement::StrainSequence sequence;
  std::vector<unsigned char> trusted;  ///< By point; 0 on the rim of the field and where nothing was measured.
  Neck neck;                           ///< Located whether or not the sheet has necked.
  std::vector<int> rivals;             ///< The points that the noise does not tell from that one, itself included.
  double noise = 0.0;                  ///< The standard deviation of a strain.
  std::optional<Crack> crack;          ///< Always empty for the history of a point, which cannot show one.
  std::vector<std::string> warnings;
  SheetPlane plane;  ///< Of the first stages, to which the punch travels at a right angle.

  [[nodiscard]] std::size_t last_frame() const { return sequence.frames.size() - 1; }
  [[nodiscard]] bool has_field() const { return sequence.coverage == measurement::StrainSequence::Coverage::field; }
  [[nodiscard]] bool is_history() const { return sequence.coverage == measurement::StrainSequence::Coverage::point; }
  /// The frames before and after, or farther ones where the neck's growth would drown in the noise.
  [[nodiscard]] FrameSpan span_around(std::size_t frame, std::size_t least_reach = 1) const;
  /// How many times as fast as the sheet beside it the neck strains in the end.
  [[nodiscard]] double final_rate_ratio() const;
  /// How many times as fast as during the middle of the test the neck strains in the end.
  [[nodiscard]] double final_acceleration() const;
  /// Empty if it ends in a neck. A cracked sheet may do so with a wide neck that has sped up, too.
  [[nodiscard]] std::string why_no_neck() const;
};

/// From how far each trusted point strays in `frame` from the line between the frames before and after.
[[nodiscard]] double strain_noise(const Specimen& specimen, std::size_t frame);

/// Sets the neck and its rivals, from as many final frames as the noise demands.
void locate_above_noise(Specimen& specimen);

/// Only the last frame keeps its positions. Throws Refusal, naming `source`, if too little is left to judge.
[[nodiscard]] Specimen prepare_specimen(Recording recording, const std::filesystem::path& source = {});

}  // namespace sheetlab::forming
