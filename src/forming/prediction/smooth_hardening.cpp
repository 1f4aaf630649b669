#include "forming/prediction/smooth_hardening.hpp"

#include <algorithm>
#include <cmath>
// Boost 1.74 calls isnan here without a namespace.
using std::isnan;
#include <boost/math/interpolators/pchip.hpp>

#include "core/errors.hpp"

namespace sheetlab::forming {
namespace {

constexpr double root_step = 1e-3;
constexpr int steps = 2200;

double log_of(double strain) { return std::log(strain + 1e-5); }

}  // namespace

SmoothHardening::SmoothHardening(const material::Tabulated& curve) {
  const double last = curve.plastic_strain.back();
  if (curve.plastic_strain.size() < 4 || last < 0.02) {
    throw Refusal({.problem = "the flow curve has under 4 points, or ends below a strain of 0.02",
                   .cure = "give one that shows the hardening, such as a result of 'indent' or 'tensile'"});
  }
  std::vector<double> log_strains(curve.plastic_strain.size());
  std::vector<double> log_stresses(log_strains.size());
  std::ranges::transform(curve.plastic_strain, log_strains.begin(), log_of);
  std::ranges::transform(curve.flow_stress_mpa, log_stresses.begin(), [](double mpa) { return std::log(mpa); });
  if (std::ranges::adjacent_find(log_strains, std::greater_equal()) != log_strains.end()) {
    throw InputError({.problem = "two strains of the flow curve are all but equal", .cure = "delete one of them"});
  }
  const boost::math::interpolators::pchip<std::vector<double>> cubic(std::move(log_strains), std::move(log_stresses));
  const double exponent =
      std::max((cubic(log_of(last)) - cubic(log_of(0.8 * last))) / (log_of(last) - log_of(0.8 * last)), 0.0);
  for (int step = 0; step <= steps; ++step) {
    const double strain = std::pow(step * root_step, 2);
    log_stresses_.push_back(cubic(log_of(std::min(strain, last))) +
                            exponent * std::max(log_of(strain) - log_of(last), 0.0));
  }
}

double SmoothHardening::log_stress(double strain) const {
  const double place = std::sqrt(strain) / root_step;
  const int below = std::min(static_cast<int>(place), steps - 1);
  return log_stresses_[below] + (place - below) * (log_stresses_[below + 1] - log_stresses_[below]);
}

}  // namespace sheetlab::forming
