#include "indentation/bayes/posterior_fit.hpp"

#include <algorithm>

#include "core/series.hpp"

namespace sheetlab::indentation {

PosteriorFit::PosteriorFit(const MaterialPosterior& posterior, const std::vector<learn::SamplerSummary>& populations)
    : posterior_(&posterior) {
  if (std::ranges::any_of(populations, [](const auto& population) { return population.samples.cols() == 0; })) {
    return;
  }
  const auto count = std::ssize(populations);
  const Eigen::Index each = populations.front().samples.cols();
  samples_.resize(populations.front().samples.rows(), count * each);
  log_evidence_ = 0.0;
  for (Eigen::Index k = 0; k < count; ++k) {
    samples_.middleCols(k * each, each) = populations[k].samples;
    log_evidence_ += populations[k].log_evidence / static_cast<double>(count);
  }
  for (const double strain : {0.002, 0.02, 0.1, 0.3}) {
    const auto all = values([&](const auto& sample) { return posterior.law(sample).stress_mpa(strain); },
                            static_cast<int>(samples_.cols()));
    double within = 0.0;
    for (Eigen::Index k = 0; k < count; ++k) {
      within += std::pow(standard_deviation(std::span(all).subspan(k * each, each)), 2) / static_cast<double>(count);
    }
    r_hat_ = std::max(r_hat_, standard_deviation(all) / std::sqrt(within));
  }

  const auto predictions_um = posterior.predict_um(samples_(Eigen::all, Eigen::seq(0, Eigen::last, 10)));
  worst_.ratio = 0.0;
  for (int k = 0; k < std::ssize(predictions_um); ++k) {
    mean_predictions_um_.emplace_back(predictions_um[k].rowwise().mean());
    if (const double ratio = posterior.likelihood(k).misfit(mean_predictions_um_[k]); !(ratio <= worst_.ratio)) {
      worst_ = {k, ratio};
    }
  }
}

std::vector<double> PosteriorFit::values(const std::function<double(const MaterialPosterior::Sample&)>& function,
                                         int most) const {
  std::vector<double> found;
  for (Eigen::Index i = 0; i < samples_.cols(); i += (samples_.cols() + most - 1) / most) {
    found.push_back(function(samples_.col(i)));
  }
  return found;
}

}  // namespace sheetlab::indentation
