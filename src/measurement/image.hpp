#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sheetlab::measurement {

struct Image {
  static constexpr int white = 65535;

  std::string source;
  int columns = 0;
  int rows = 0;
  int channels = 1;                    ///< 1 for grey, 3 for red, green and blue.
  std::vector<std::uint16_t> samples;  ///< From the top left, channels interleaved, 0 to `white`.
};

}  // namespace sheetlab::measurement
