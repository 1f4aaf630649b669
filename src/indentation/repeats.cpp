#include "indentation/repeats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/series.hpp"

namespace sheetlab::indentation {

void SpotScatter::add_repeats(const std::vector<double>& strengths, const std::vector<std::string>& sources,
                              bool may_differ) {
  constexpr double greatest_difference = 0.15;
  const auto count = static_cast<int>(strengths.size());
  if (count < 2) {
    return;
  }
  std::vector<double> logs(count);
  std::ranges::transform(strengths, logs.begin(), [](double strength) { return std::log(strength); });
  const double middle = median(logs);
  const auto farthest = std::ranges::max_element(logs, {}, [&](double value) { return std::abs(value - middle); });
  const double others = (mean(logs) * count - *farthest) / (count - 1);
  if (!may_differ && std::abs(*farthest - others) > greatest_difference) {
    throw Refusal({.file = sources[farthest - logs.begin()],
                   .problem = fmt::format("this indent contradicts its repeats: it is {:.0f} % {}",
                                          100.0 * std::abs(std::expm1(*farthest - others)),
                                          *farthest > others ? "harder" : "softer"),
                   .cure = "leave it out, or read indents of different zones with 'sheetlab weld'"});
  }
  squares_ += std::pow(standard_deviation(logs), 2) * (count - 1);
  freedom_ += count - 1;
}

double SpotScatter::deviation() const {
  // With few repeats the mean follows Student's t, whose 90 % interval is wider by about this factor.
  const double tails = is_measured() ? 1.0 + 1.0 / (freedom_ + 2.0) : 1.0;
  return tails * std::sqrt((2.0 * usual_spot_scatter * usual_spot_scatter + squares_) / (2.0 + freedom_));
}

double SpotScatter::measured_deviation() const { return std::sqrt(squares_ / freedom_); }

}  // namespace sheetlab::indentation
