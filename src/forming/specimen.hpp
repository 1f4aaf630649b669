#pragma once

#include <string>
#include <vector>

#include "forming/neck.hpp"
#include "forming/recording.hpp"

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
  Neck neck;                           ///< Where the strain grows fastest in the end, whether or not that is a neck.
  std::vector<int> rivals;             ///< The points that the noise does not tell from that one, itself included.
  double noise = 0.0;                  ///< The standard deviation of a strain.
  bool fractured = false;
  std::vector<std::string> warnings;

  [[nodiscard]] std::size_t last_frame() const { return sequence.frames.size() - 1; }
  /// The frames before and after, or farther ones where the neck's growth would drown in the noise.
  [[nodiscard]] FrameSpan span_around(std::size_t frame, std::size_t least_reach = 1) const;
  /// How many times as fast as the sheet beside it the neck strains in the end.
  [[nodiscard]] double final_rate_ratio() const;
};

/// Throws Refusal, naming `source`, if too little is left to judge.
[[nodiscard]] Specimen prepare_specimen(Recording recording, const std::filesystem::path& source = {});

}  // namespace sheetlab::forming
