#pragma once

#include <array>
#include <vector>

namespace sheetlab::fem {

/// Depth over force along one branch of a test.
struct Branch {
  std::vector<double> depth_um;
  std::vector<double> force_n;

  [[nodiscard]] Branch reversed() const {
    return {{depth_um.rbegin(), depth_um.rend()}, {force_n.rbegin(), force_n.rend()}};
  }
};

/// A branch with the mesh's ripple fitted out: a polynomial in the cube root of the force. Its leading term is
/// Hertz's law, and the others bend it towards the near-straight line of plastic flow.
class SmoothBranch {
 public:
  /// The curve starts at `start_um` for zero force.
  SmoothBranch(const Branch& steps, double start_um, const std::vector<double>& weights);

  [[nodiscard]] double depth_um(double force_n) const;
  [[nodiscard]] double force_n(double depth_um) const;

 private:
  static constexpr int terms = 4;
  double start_um_;
  double scale_n_;
  std::array<double, terms> coefficients_{};
};

/// Fits the loading steps. The weights fade towards the end, so that it does not matter where in a ripple they stop.
[[nodiscard]] SmoothBranch smooth_loading(const Branch& steps);

}  // namespace sheetlab::fem
