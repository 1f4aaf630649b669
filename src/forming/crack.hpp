#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

struct Crack {
  std::size_t frame = 0;
  cv::Mat1b patch;  ///< The points that it took or tore apart.
};

/// A crack shows in one of three ways. A patch of points is lost for good while the sheet around it strains much
/// faster than the rest: glare comes back, and paint flakes off where nothing else happens. Or most of a necking
/// sheet is lost at once. Or the points stay, and the strain between them leaps. Later frames help, but are not needed.
[[nodiscard]] std::optional<Crack> crack_in(const measurement::StrainSequence& sequence, std::size_t frame);

[[nodiscard]] std::optional<Crack> first_crack(const measurement::StrainSequence& sequence);

}  // namespace sheetlab::forming
