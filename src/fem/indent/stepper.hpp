#pragma once

#include "fem/indent/contact.hpp"

namespace sheetlab::fem {

/// Takes the specimen and the tip from one equilibrium to the next, by Newton's method with a line search.
class Stepper {
 public:
  Stepper(Solid specimen, Contact contact);

  /// Cuts the step as often as needed. Returns false, at the last equilibrium found, if that does not help.
  [[nodiscard]] bool advance(const Load& load);

  [[nodiscard]] const Solid& specimen() const { return specimen_; }
  [[nodiscard]] const Eigen::VectorXd& displacement_mm() const { return now_.displacement_mm; }
  [[nodiscard]] const Contact::State& contact() const { return now_.contact; }
  [[nodiscard]] int iterations() const { return iterations_; }
  [[nodiscard]] double operations() const { return iterations_ * condenser_.operations(); }

 private:
  struct State {
    Eigen::VectorXd displacement_mm;
    Contact::State contact;
  };

  [[nodiscard]] bool advance_in_halves(const Load& load, int cuts_left);
  [[nodiscard]] bool try_step(const Load& load);
  [[nodiscard]] State predict(const Load& load) const;
  [[nodiscard]] Eigen::VectorXd imbalance_n(const Contact::State& contact) const;
  [[nodiscard]] double search_line(State& state, const Eigen::VectorXd& change_mm);

  Solid specimen_;
  Contact contact_;
  Condenser condenser_;
  Eigen::VectorXd is_free_;  ///< 1 or 0 by unknown.
  State now_;
  State before_;
  double peak_force_n_ = 0.0;
  int iterations_ = 0;
};

}  // namespace sheetlab::fem
