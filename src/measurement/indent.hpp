#pragma once

#include <string>
#include <vector>

/// What a lab measures of an indent.
namespace sheetlab::measurement {

/// One instrumented test as recorded, in time order. Depth and force rise into the specimen. It may hold an approach,
/// holds and partial unloadings.
struct Curve {
  std::string source;  ///< File and test, for messages.
  std::vector<double> depth_um;
  std::vector<double> force_n;
  std::vector<double> time_s;  ///< Empty if the file has none.
  long first_line = 0;         ///< In the file; 0 if unknown.
};

/// A line across an indent, at any level and tilt: a full trace, or one side from the axis outwards. x rises.
struct Trace {
  std::string source;
  std::vector<double> x_um;
  std::vector<double> height_um;
};

/// The unloaded surface over the distance from the indent's axis, levelled so that the surroundings are at height 0.
struct Profile {
  std::string source;
  std::vector<double> radius_um;  ///< Rising.
  std::vector<double> height_um;
  std::vector<double> noise_um;  ///< The standard error of each height.
  /// How far the pile-up's height differs by direction (standard deviation, noise taken out); 0 if unknown.
  double pile_up_scatter_um = 0.0;
  bool is_ring_mean = false;  ///< Each height is a mean around the axis, not a point of one trace.
};

}  // namespace sheetlab::measurement
