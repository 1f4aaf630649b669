#include "forming/prediction/marciniak.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sheetlab::forming {
using Tensor = material::PlaneTensor<double>;
namespace {

constexpr double necking_share = 0.1;
constexpr double least_share = 0.01;
/// The groove also runs ahead at first yield and along a yield plateau. Only a lead that lasts is a neck.
constexpr double lasting_lead = 0.07;
/// The yield function is regularised for stresses of a metal's size.
constexpr double stress_scale = 100.0;

/// Finds where a rising function crosses zero, from where it did and how steep it was the last time.
class RootTracker {
 public:
  RootTracker(double start, double low, double high) : root_(start), low_(low), high_(high) {}

  /// The function's last call is at the result, which is a bound if there is no root between them.
  template <class Function>
  double solve(const Function& function, double tolerance) {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    double value = function(root_);
    for (int round = 0; round < 60 && std::abs(value) > tolerance; ++round) {
      (value < 0.0 ? low : high) = root_;
      double next = std::clamp(root_ - value / slope_, low_, high_);
      if (next == root_) {
        break;
      }
      if (std::isfinite(high - low) && (next <= low || next >= high || round % 6 == 5)) {
        next = (low + high) / 2.0;
      }
      const double next_value = function(next);
      const double secant = (next_value - value) / (next - root_);
      slope_ = secant > 0.0 ? secant : slope_ / 4.0;
      root_ = next;
      value = next_value;
    }
    return root_;
  }

 private:
  double root_;
  double low_;
  double high_;
  double slope_ = 1.0;
};

/// In axes whose first lies at an angle to the old first. The shear is the tensor's own.
Tensor turned(const Tensor& t, double cos, double sin) {
  return {t.xx * cos * cos + t.yy * sin * sin + 2.0 * t.xy * sin * cos,
          t.xx * sin * sin + t.yy * cos * cos - 2.0 * t.xy * sin * cos,
          (t.yy - t.xx) * sin * cos + t.xy * (cos * cos - sin * sin)};
}

/// Stress and flow in the axes of major and minor strain.
material::YieldValue<double> flow_at(const GroovedSheet& sheet, const Tensor& stress) {
  const auto in_sheet_axes = [&](const Tensor& t) { return sheet.is_along_rolling ? t : Tensor{t.yy, t.xx, t.xy}; };
  const auto [equivalent, flow] =
      sheet.yield.at(in_sheet_axes({stress_scale * stress.xx, stress_scale * stress.yy, stress_scale * stress.xy}));
  return {equivalent / stress_scale, in_sheet_axes({flow.xx, flow.yy, flow.xy / 2.0})};
}

double stress_ratio_of(const GroovedSheet& sheet, double path) {
  const auto lead = [&](double ratio) {
    const Tensor flow = flow_at(sheet, {1.0, ratio, 0.0}).flow;
    return flow.yy - path * flow.xx;
  };
  return RootTracker(0.5, -1.0, 3.0).solve(lead, 1e-10);
}

}  // namespace

double uniaxial_path(const GroovedSheet& sheet) {
  const Tensor flow = flow_at(sheet, {1.0, 0.0, 0.0}).flow;
  return flow.yy / flow.xx;
}

// The groove's strain drives the steps, so that they shrink for the sheet as the neck forms, and none can overshoot.
std::optional<GrooveLimit> limit_of_groove(const GroovedSheet& sheet, double path, double angle_rad, double cap) {
  const Tensor stress{1.0, stress_ratio_of(sheet, path), 0.0};
  const material::YieldValue<double> outside = flow_at(sheet, stress);
  const double start_tangent = std::tan(angle_rad);
  const Tensor start = turned(stress, std::cos(angle_rad), std::sin(angle_rad));
  RootTracker stress_along(start.yy, -3.0, 3.0);
  RootTracker log_share(0.0, std::log(least_share), 1.0);
  GrooveLimit now{.angle_rad = angle_rad};
  GrooveLimit last_stable = now;
  double log_thinness = std::log(sheet.imperfection);
  double last_share = 0.0;
  while (now.groove_strain < last_stable.groove_strain + lasting_lead) {
    // Long steps serve while both strain alike, and once the groove has run away.
    const bool is_steady = last_share > 0.6 || last_share < 2.0 * least_share;
    const double groove_step = is_steady && now.groove_strain > 0.01 ? 0.005 : 0.002;
    const double major = now.major + last_share * groove_step * outside.flow.xx;
    const double tangent = start_tangent * std::exp(major * (1.0 - path));
    const double cos = 1.0 / std::sqrt(1.0 + tangent * tangent);
    const double sin = tangent * cos;
    const Tensor across = turned(stress, cos, sin);
    const double sheet_along = turned(outside.flow, cos, sin).yy;
    double thinning_lead = 0.0;
    // The logarithm of the force that the sheet needs over that which the groove bears, if the sheet takes this step.
    const auto overload = [&](double log_of_share) {
      const double share = std::exp(log_of_share);
      material::YieldValue<double> inside{};
      const auto stretch_gap = [&](double along) {
        inside = flow_at(sheet, turned({across.xx, along, across.xy}, cos, -sin));
        return turned(inside.flow, cos, sin).yy - share * sheet_along;
      };
      stress_along.solve(stretch_gap, 3e-5);
      thinning_lead = groove_step * (inside.flow.xx + inside.flow.yy - share * (outside.flow.xx + outside.flow.yy));
      return sheet.hardening.log_stress(now.sheet_strain + share * groove_step) +
             sheet.rate_sensitivity * log_of_share + std::log(inside.equivalent / outside.equivalent) -
             sheet.hardening.log_stress(now.groove_strain + groove_step) - log_thinness + thinning_lead;
    };
    const double share = std::exp(log_share.solve(overload, 1e-6));
    last_share = share;
    log_thinness -= thinning_lead;
    now.groove_strain += groove_step;
    now.sheet_strain += share * groove_step;
    now.major = now.sheet_strain * outside.flow.xx;
    now.minor = path * now.major;
    last_stable = share > necking_share ? now : last_stable;
    if (last_stable.major > cap || now.groove_strain > 4.5) {
      return std::nullopt;
    }
  }
  return last_stable;
}

std::optional<GrooveLimit> groove_limit(const GroovedSheet& sheet, double path, std::optional<double> near_rad) {
  std::optional<GrooveLimit> best;
  // Only the least matters, so a groove that outlasts the best one is given up.
  const auto improves = [&](double angle_rad) {
    const auto limit = limit_of_groove(sheet, path, angle_rad, best ? best->major : 1.5);
    const bool is_better = limit && (!best || limit->major < best->major - 1e-6);
    best = is_better ? limit : best;
    return is_better;
  };
  // Left of plane strain the minimum is sharp, and lies near the groove that ends at Hill's angle.
  const auto ending_at_hill = [&] {
    return std::atan(std::sqrt(std::max(-path, 0.0)) * std::exp(best ? best->minor - best->major : -0.4));
  };
  improves(near_rad.value_or(ending_at_hill()));
  for (int round = 0; round < 3 && path < 0.0 && improves(ending_at_hill()); ++round) {
  }
  if (near_rad && !best) {
    return groove_limit(sheet, path);
  }
  for (int sixth = path < 0.0 ? 0 : 1; sixth < 6 && !near_rad; ++sixth) {
    improves(sixth * std::numbers::pi / 12.0);
  }
  for (double step_rad = near_rad ? 0.04 : 0.128; best && step_rad > (path < 0.0 ? 0.007 : 0.03);) {
    const double angle_rad = best->angle_rad;
    const bool moved = (angle_rad + step_rad < 1.5 && improves(angle_rad + step_rad)) ||
                       (angle_rad > 0.0 && improves(std::max(angle_rad - step_rad, 0.0)));
    step_rad /= moved ? 1.0 : 2.0;
  }
  return best;
}

}  // namespace sheetlab::forming
