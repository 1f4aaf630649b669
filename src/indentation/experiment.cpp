#include "indentation/experiment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "learn/dense_math.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::indentation {
using measurement::Rig;
namespace {

bool is_same_force(double a_n, double b_n) { return std::abs(a_n / b_n - 1.0) < 0.041; }

const std::string& source_of(const ProfileEvidence& piece) { return piece.profile.source; }
const std::string& source_of(const auto& piece) { return piece.source; }

class Gatherer {
 public:
  explicit Gatherer(bool may_differ) : may_differ_(may_differ) {}

  /// Groups the pieces by force, and observes each group.
  template <class Piece, class Force, class Observe>
  void add(const std::vector<Piece>& pieces, Force force_of, Observe observe) {
    std::vector<std::vector<const Piece*>> groups;
    for (const Piece& piece : pieces) {
      const auto group = std::ranges::find_if(
          groups, [&](const auto& other) { return is_same_force(force_of(*other.front()), force_of(piece)); });
      (group == groups.end() ? groups.emplace_back() : *group).push_back(&piece);
    }
    for (const auto& group : groups) {
      Observation seen = observe(group);
      seen.force_n = seen.force_n > 0.0 ? seen.force_n : force_of(*group.front());
      std::vector<std::string> sources(group.size());
      std::ranges::transform(group, sources.begin(), [](const Piece* piece) { return source_of(*piece); });
      experiment.scatter.add_repeats(seen.strengths, sources, may_differ_);
      if (group.size() > 1) {
        seen.source += fmt::format(" and {} more", group.size() - 1);
      }
      place(std::move(seen), static_cast<int>(group.size()));
    }
  }

  Experiment experiment;

 private:
  void place(Observation seen, int repeats) {
    auto& tests = experiment.tests;
    auto test = std::ranges::find_if(tests, [&](const auto& other) {
      return other.repeats == repeats && is_same_force(other.force_n, seen.force_n);
    });
    if (test == tests.end()) {
      test = tests.insert(test, {.force_n = seen.force_n, .repeats = repeats});
    }
    test->observations.push_back(static_cast<int>(experiment.observations.size()));
    experiment.observations.push_back(std::move(seen));
  }

  bool may_differ_;
};

void check_tip(const HardnessEvidence& hardness, const Rig& rig) {
  const auto& scale = hardness.scale;
  if (scale.shape != rig.shape || std::abs(scale.tip_radius_mm.middle() / rig.tip_radius_mm.middle() - 1.0) > 0.1) {
    throw InputError(
        {.problem = fmt::format("the hardness {} was measured with another tip than the rig's", hardness.source),
         .cure = fmt::format("use --rig {}", scale.name)});
  }
}

}  // namespace

Experiment gather(const Evidence& evidence, const Rig& rig) {
  const std::vector<CurveBranches> curves = split_curves(evidence, rig);
  const auto force_of = [&](const auto& piece) {
    if (piece.force_n == 0.0 && rig.force_n == 0.0 && curves.empty()) {
      throw InputError({.file = source_of(piece),
                        .problem = "the rig states a depth, so this indent's force is unknown",
                        .cure = "add its curve, or give the force as FILE@120N"});
    }
    return piece.force_n > 0.0 ? piece.force_n : rig.force_n > 0.0 ? rig.force_n : curves.front().peak_force_n;
  };
  std::vector<DiameterEvidence> diameters = evidence.diameters;
  std::vector<HardnessEvidence> rockwells;
  for (const HardnessEvidence& hardness : evidence.hardnesses) {
    check_tip(hardness, rig);
    if (const double length_um = hardness.scale.length_um(hardness.number); hardness.scale.is_rockwell()) {
      rockwells.push_back(hardness);
    } else {
      diameters.push_back({hardness.source, length_um, 0.005 * length_um, hardness.scale.force_n});
    }
  }
  Gatherer gatherer(evidence.is_one_zone);
  gatherer.add(
      curves, [](const auto& curve) { return curve.peak_force_n; },
      [&](const auto& group) { return observe_curves(group, rig); });
  gatherer.add(evidence.profiles, force_of, observe_profiles);
  gatherer.add(diameters, force_of, observe_diameters);
  gatherer.add(
      rockwells, [](const auto& hardness) { return hardness.scale.force_n; },
      [&](const auto& group) { return observe_rockwell(group, rig); });
  return std::move(gatherer.experiment);
}

Likelihood::Likelihood(const Observation& seen, const Eigen::VectorXd& shift_um,
                       const Eigen::MatrixXd& model_covariance)
    : seen_(&seen), expected_um_(seen.measured_um - shift_um) {
  Eigen::MatrixXd covariance = seen.covariance + model_covariance;
  for (const auto& [name, direction, mean, deviation] : seen.corrections) {
    expected_um_ -= mean * direction;
    covariance += deviation * deviation * direction * direction.transpose();
  }
  whitener_ = learn::whitener(covariance);
  rough_whitener_ = whitener_.cast<float>();
}

Eigen::MatrixXd Likelihood::whitened(const Eigen::MatrixXd& predicted_um) const {
  return whitener_ * ((-predicted_um).colwise() + expected_um_);
}

Eigen::VectorXf Likelihood::chi_squares(const Eigen::MatrixXd& predicted_um) const {
  const Eigen::MatrixXf errors_um = (predicted_um.colwise() - expected_um_).cast<float>();
  Eigen::MatrixXf misfits = Eigen::MatrixXf::Zero(errors_um.rows(), errors_um.cols());
  learn::add_product(rough_whitener_, 'N', errors_um, 'N', misfits);
  return misfits.colwise().squaredNorm();
}

double Likelihood::misfit(const Eigen::VectorXd& predicted_um) const {
  const auto points = static_cast<double>(predicted_um.size());
  return whitened(predicted_um).squaredNorm() / (points + 3.0 * std::sqrt(2.0 * points) + 2.0);
}

std::vector<double> Likelihood::draw(const std::string& correction, const Eigen::MatrixXd& predicted_um,
                                     Random& random) const {
  const auto found = std::ranges::find(seen_->corrections, correction, &Correction::name);
  std::vector<double> values;
  if (found != seen_->corrections.end()) {
    const Eigen::VectorXd reach = found->deviation * (whitener_ * found->direction);
    const Eigen::VectorXd scores = whitened(predicted_um).transpose() * reach;
    for (const double score : scores) {
      values.push_back(found->mean +
                       found->deviation * random.normal(score, std::sqrt(std::max(1.0 - reach.squaredNorm(), 0.0))));
    }
  }
  return values;
}

void Likelihood::explain(const Eigen::VectorXd& predicted_um, IndentResult& result) const {
  const Eigen::VectorXd pull = whitener_.transpose() * whitened(predicted_um);
  Eigen::VectorXd fitted_um = predicted_um + seen_->measured_um - expected_um_;
  for (const auto& [name, direction, mean, deviation] : seen_->corrections) {
    const double change = deviation * deviation * direction.dot(pull);
    fitted_um += change * direction;
    if (!name.empty() && std::ranges::count(result.corrections, name, &Figures::value_type::first) == 0) {
      result.corrections.emplace_back(name, mean + change);
    }
  }
  if (seen_->probes.size() == 1) {
    return;
  }
  const bool is_curve = seen_->probes.front().kind == Probe::Kind::loading;
  Overlay overlay{.kind = is_curve ? Overlay::Kind::curve : Overlay::Kind::profile,
                  .source = seen_->source,
                  .measured_um = {seen_->measured_um.begin(), seen_->measured_um.end()},
                  .fitted_um = {fitted_um.begin(), fitted_um.end()}};
  for (const Probe& probe : seen_->probes) {
    overlay.place.push_back(probe.place * (is_curve ? seen_->force_n : 1.0));
    overlay.loading_points += static_cast<std::size_t>(probe.kind == Probe::Kind::loading);
  }
  result.overlays.push_back(std::move(overlay));
}

void check_compliance(const Rig& rig, IndentResult& result) {
  const measurement::Range& stated = rig.compliance_nm_per_n;
  for (const auto& [name, value] : result.corrections) {
    if (name == "compliance_nm_per_n" && std::abs(value - stated.middle()) > 0.6 * stated.width() + 1e-9) {
      result.flow.warnings.push_back(
          fmt::format("the frame compliance comes out at {:.3g} nm/N, past the rig's {:g} to {:g}; calibrate it, or "
                      "widen the range",
                      value, stated.low, stated.high));
    }
  }
}

}  // namespace sheetlab::indentation
