#include "fem/indent/stepper.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace sheetlab::fem {
namespace {

constexpr int most_iterations = 25;
constexpr int most_cuts = 6;
/// For the norm of the unbalanced forces, as a share of the load. The next step balances what is left, so it does not
/// add up: a tenth of this moves the peak depth by under 0.1 %.
constexpr double tolerance = 1e-2;

std::vector<int> surface_of(const Contact& contact) {
  std::vector<int> unknowns(contact.surface_unknowns());
  std::iota(unknowns.begin(), unknowns.end(), 1);
  return unknowns;
}

double level(const Contact::State& state, Load::Kind kind) {
  return kind == Load::Kind::depth ? state.depth_mm() : state.force_n;
}

}  // namespace

Stepper::Stepper(Solid specimen, Contact contact)
    : specimen_(std::move(specimen)),
      contact_(std::move(contact)),
      condenser_(specimen_.mesh(), specimen_.mesh().supports(), surface_of(contact_)),
      is_free_(specimen_.mesh().unknowns()),
      now_{Eigen::VectorXd::Zero(is_free_.size()), contact_.untouched()},
      before_(now_) {
  const std::vector<bool> held = specimen_.mesh().supports();
  std::transform(held.begin(), held.end(), is_free_.begin(), [](bool is_held) { return is_held ? 0.0 : 1.0; });
}

bool Stepper::advance(const Load& load) { return advance_in_halves(load, most_cuts); }

bool Stepper::advance_in_halves(const Load& load, int cuts_left) {
  if (try_step(load)) {
    return true;
  }
  const auto kind = load.kind == Load::Kind::lifted ? Load::Kind::force : load.kind;
  const Load half{kind, 0.5 * (level(now_.contact, kind) + load.value)};
  return cuts_left > 0 && advance_in_halves(half, cuts_left - 1) && advance_in_halves(load, cuts_left - 1);
}

// Continues the last step in a straight line, unless the load turns round.
Stepper::State Stepper::predict(const Load& load) const {
  State guess = now_;
  const double last_step = level(now_.contact, load.kind) - level(before_.contact, load.kind);
  const double ratio =
      last_step == 0.0 ? 0.0 : std::clamp((load.value - level(now_.contact, load.kind)) / last_step, 0.0, 3.0);
  guess.displacement_mm += ratio * (now_.displacement_mm - before_.displacement_mm);
  guess.contact.tip_mm += ratio * (now_.contact.tip_mm - before_.contact.tip_mm);
  return guess;
}

Eigen::VectorXd Stepper::imbalance_n(const Contact::State& contact) const {
  Eigen::VectorXd imbalance = specimen_.force_n().cwiseProduct(is_free_);
  imbalance.segment(1, contact_.surface_unknowns()) -= contact.surface_force_n;
  return imbalance;
}

// Shortens the change until it no longer overshoots the least energy by much. Returns the share taken, 0 on failure.
double Stepper::search_line(State& state, const Eigen::VectorXd& change_mm) {
  const double first_slope = change_mm.dot(imbalance_n(state.contact));
  double share = 1.0;
  for (int trial = 0; trial < 8; ++trial) {
    if (!specimen_.evaluate(state.displacement_mm + share * change_mm)) {
      share *= 0.3;
      continue;
    }
    const double slope = change_mm.dot(imbalance_n(state.contact));
    if (first_slope >= 0.0 || slope <= -0.8 * first_slope || trial >= 3) {
      state.displacement_mm += share * change_mm;
      return share;
    }
    share *= std::clamp(first_slope / (first_slope - slope), 0.2, 0.9);
  }
  return 0.0;
}

bool Stepper::try_step(const Load& load) {
  State state = predict(load);
  if (!specimen_.evaluate(state.displacement_mm)) {
    return false;
  }
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    ++iterations_;
    condenser_.condense(specimen_);
    const Contact::Solution solution =
        contact_.solve(condenser_, state.displacement_mm, load, now_.contact, state.contact);
    const double share = search_line(state, condenser_.expand(solution.surface_change_mm));
    if (share == 0.0) {
      return false;
    }
    const double scale_n = std::max(state.contact.force_n, 0.2 * peak_force_n_) / (2.0 * std::numbers::pi);
    const double error = imbalance_n(state.contact).norm() / scale_n;
    if (share == 1.0 && solution.is_settled && error < tolerance) {
      specimen_.accept();
      peak_force_n_ = std::max(peak_force_n_, state.contact.force_n);
      before_ = std::exchange(now_, std::move(state));
      return true;
    }
  }
  return false;
}

}  // namespace sheetlab::fem
