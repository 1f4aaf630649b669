#include "indentation/weld/step_fit.hpp"

#include <algorithm>

#include "core/series.hpp"
#include "indentation/repeats.hpp"
#include "indentation/weld/partition.hpp"

namespace sheetlab::indentation::weld {
namespace {

constexpr double least_scatter = 0.012;       ///< Keeps the slight ripples of very clean data from counting as zones.
constexpr double usual_scatter_weight = 4.0;  ///< The usual scatter counts as this many indents.
constexpr double ramp_spread = 0.6;           ///< Of the ramps' logarithms about their mean.
constexpr double mean_ramp_spread = 1.5;      ///< Of that mean about the indents' pitch.
/// The height of the strays' flat distribution, where that of the usual scatter peaks at 1.
const double stray_density = std::exp(-0.5 * stray_deviations * stray_deviations);

struct Scales {
  double pitch_mm = 0.0;
  double first_mm = 0.0;
  double last_mm = 0.0;
};

Scales scales_of(std::vector<double> places_mm, Layout::Shape shape) {
  std::ranges::sort(places_mm);
  std::vector<double> gaps_mm;
  for (std::size_t i = 1; i < places_mm.size(); ++i) {
    if (places_mm[i] - places_mm[i - 1] > same_place_mm) {
      gaps_mm.push_back(places_mm[i] - places_mm[i - 1]);
    }
  }
  const double pitch_mm = gaps_mm.empty() ? same_place_mm : quantile(gaps_mm, 0.25);
  // The places of a grid's indents on rings lie much closer together than the indents do.
  const double most_steps = shape == Layout::Shape::seam ? 150.0 : shape == Layout::Shape::spot ? 40.0 : 80.0;
  return {std::max(pitch_mm, (places_mm.back() - places_mm.front()) / most_steps), places_mm.front(), places_mm.back()};
}

std::vector<double> misfits(const StrengthField& field, const Steps& steps) {
  std::vector<double> values = steps.layout.places_mm(field.points);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = field.strengths[i] - steps.strength(values[i]);
  }
  return values;
}

double density(double misfit, double scatter) {
  return usual_spot_scatter / scatter * std::exp(-0.5 * misfit * misfit / (scatter * scatter));
}

/// Expectation maximisation for a mixture of normal indents and strays.
double scatter_of(const std::vector<double>& misfits) {
  double scatter = std::max(robust_deviation(misfits), usual_spot_scatter);
  for (int pass = 0; pass < 6; ++pass) {
    double weights = usual_scatter_weight;
    double squares = usual_scatter_weight * usual_spot_scatter * usual_spot_scatter;
    for (const double misfit : misfits) {
      const double weight = 1.0 - stray_density / (density(misfit, scatter) + stray_density);
      weights += weight;
      squares += weight * misfit * misfit;
    }
    scatter = std::max(std::sqrt(squares / weights), least_scatter);
  }
  return scatter;
}

/// Ramps of one weld are alike, and about as wide as the pitch, unless the indents say otherwise.
void add_ramp_prior(const Steps& steps, double pitch_mm, std::vector<double>& residuals) {
  std::vector<double> logs(steps.ramps_mm.size());
  std::ranges::transform(steps.ramps_mm, logs.begin(), [&](double ramp_mm) { return std::log(ramp_mm / pitch_mm); });
  const double middle = logs.empty() ? 0.0 : mean(logs);
  for (const double value : logs) {
    residuals.push_back((value - middle) / ramp_spread);
  }
  residuals.push_back(middle / mean_ramp_spread);
}

/// The two sides of a weld mostly mirror each other in width and level. Where they clearly do not, the pull fades.
/// Returns what the residuals' squares overstate the prior's deviance by.
double add_mirror_prior(const Steps& steps, double pitch_mm, std::vector<double>& residuals) {
  constexpr double lopsided_share = 0.25;
  constexpr double mirrored_peak = 4.0;  // Of the density, where that of a lopsided weld is 1.
  const auto deviance = [](double score) {
    return -2.0 * std::log(lopsided_share + (1.0 - lopsided_share) * mirrored_peak * std::exp(-0.5 * score * score));
  };
  const std::vector<double>& borders = steps.borders_mm;
  const std::size_t count = borders.size();
  double excess = 0.0;
  for (std::size_t k = 1; steps.can_mirror() && 2 * k < count; ++k) {
    const double left_mm = borders[k] - borders[k - 1];
    const double right_mm = borders[count - k] - borders[count - k - 1];
    for (const double score : {(left_mm - right_mm) / (0.08 * std::abs(left_mm + right_mm) + 0.3 * pitch_mm),
                               (steps.levels[k] - steps.levels[count - k]) / usual_spot_scatter}) {
      residuals.push_back(std::copysign(std::sqrt(std::max(deviance(score) - deviance(0.0), 0.0)), score));
      excess -= deviance(0.0);
    }
  }
  return excess;
}

bool start_levels(const StrengthField& field, const std::vector<double>& places_mm, Steps& steps) {
  std::vector<std::vector<double>> members(steps.borders_mm.size() + 1);
  for (std::size_t i = 0; i < places_mm.size(); ++i) {
    members[steps.band(places_mm[i])].push_back(field.strengths[i]);
  }
  if (std::ranges::any_of(members, &std::vector<double>::empty)) {
    return false;
  }
  steps.levels.resize(members.size());
  std::ranges::transform(members, steps.levels.begin(), median);
  return true;
}

void refine(const StrengthField& field, const Scales& scales, Steps& steps) {
  const double scatter = scatter_of(misfits(field, steps));
  const double length_mm = std::max(scales.last_mm - scales.first_mm, scales.pitch_mm);
  const auto [weakest, strongest] = std::ranges::minmax(field.strengths);
  std::vector<learn::Parameter> parameters;
  const auto add = [&](double value, double low, double high) {
    parameters.push_back({std::clamp(value, low, high), low, high});
  };
  for (std::size_t k = 0; k < steps.borders_mm.size(); ++k) {
    add(steps.borders_mm[k], scales.first_mm - scales.pitch_mm, scales.last_mm + scales.pitch_mm);
    add(std::log(steps.ramps_mm[k]), std::log(0.2 * scales.pitch_mm), std::log(0.25 * length_mm));
  }
  for (const double level : steps.levels) {
    add(level, weakest - scatter, strongest + scatter);
  }
  std::ranges::copy(steps.layout.parameters(length_mm), std::back_inserter(parameters));
  const auto take = [&](const std::vector<double>& values) {
    const double* value = values.data();
    for (std::size_t k = 0; k < steps.borders_mm.size(); ++k) {
      steps.borders_mm[k] = *value++;
      steps.ramps_mm[k] = std::exp(*value++);
    }
    for (double& level : steps.levels) {
      level = *value++;
    }
    steps.layout.set(value);
  };
  const auto residuals = [&](const std::vector<double>& values) {
    take(values);
    std::vector<double> all = misfits(field, steps);
    // Levels off at a stray's distance, like the mixture's own loss, but costs no exponential.
    for (double& residual : all) {
      const double reach = std::pow(residual / (scatter * stray_deviations), 2);
      residual /= scatter * std::sqrt(std::sqrt(1.0 + reach * reach));
    }
    add_ramp_prior(steps, scales.pitch_mm, all);
    add_mirror_prior(steps, scales.pitch_mm, all);
    all.resize(std::max(all.size(), values.size()));
    return all;
  };
  const int evaluations = 15 * static_cast<int>(parameters.size() + 1);
  take(
      learn::fit_least_squares(residuals, parameters, {.tolerance = 1e-3, .most_evaluations = evaluations}).parameters);
}

}  // namespace

double Steps::strength(double place_mm) const {
  double value = levels.front();
  for (std::size_t k = 0; k < borders_mm.size(); ++k) {
    const double along = std::clamp((place_mm - borders_mm[k]) / ramps_mm[k], -1.0, 1.0);
    value += (levels[k + 1] - levels[k]) * (0.5 + along * (0.75 - 0.25 * along * along));
  }
  return value;
}

int Steps::band(double place_mm) const {
  return static_cast<int>(std::ranges::upper_bound(borders_mm, place_mm) - borders_mm.begin());
}

std::optional<StepFit> fit_steps(const StrengthField& field, Steps start) {
  const std::vector<double> start_places_mm = start.layout.places_mm(field.points);
  const Scales scales = scales_of(start_places_mm, start.layout.shape);
  start.ramps_mm.resize(start.borders_mm.size(), scales.pitch_mm);
  if (start.levels.empty() && !start_levels(field, start_places_mm, start)) {
    return std::nullopt;
  }
  refine(field, scales, start);
  if (!std::ranges::is_sorted(start.borders_mm)) {
    return std::nullopt;
  }

  const std::vector<double> errors = misfits(field, start);
  StepFit fit{.steps = std::move(start), .scatter = scatter_of(errors)};
  const Steps& steps = fit.steps;
  fit.shown_levels.assign(steps.levels.size(), HUGE_VAL);
  fit.counts.assign(steps.levels.size(), 0);
  const std::vector<double> places_mm = steps.layout.places_mm(field.points);
  for (std::size_t i = 0; i < errors.size(); ++i) {
    fit.deviance -= 2.0 * std::log(density(errors[i], fit.scatter) + stray_density);
    const int band = steps.band(places_mm[i]);
    const double fitted = field.strengths[i] - errors[i];
    if (std::abs(errors[i]) < stray_deviations * fit.scatter) {
      ++fit.counts[band];
      if (std::abs(fitted - steps.levels[band]) < std::abs(fit.shown_levels[band] - steps.levels[band])) {
        fit.shown_levels[band] = fitted;
      }
    }
  }
  std::vector<double> priors;
  add_ramp_prior(steps, scales.pitch_mm, priors);
  fit.deviance -= add_mirror_prior(steps, scales.pitch_mm, priors);
  for (const double prior : priors) {
    fit.deviance += prior * prior;
  }
  const double ratio = usual_spot_scatter / fit.scatter;
  fit.deviance += usual_scatter_weight * (ratio * ratio - 2.0 * std::log(ratio));
  return std::ranges::min(fit.counts) > 0 ? std::optional(std::move(fit)) : std::nullopt;
}

}  // namespace sheetlab::indentation::weld
