#pragma once

#include "fem/indent/indentation.hpp"
#include "fem/indent/stepper.hpp"

namespace sheetlab::fem {

constexpr double widest_contact_share = 0.7;  ///< Of the specimen's radius.

struct Guess {
  double force_n, depth_mm;
};

/// A blend of Hertz's elastic and Tabor's plastic law for a given contact radius.
[[nodiscard]] Guess guess_at(const IndentJob& job, double radius_mm);

/// Meshes specimen and tip for a contact of the given radius.
[[nodiscard]] Stepper build_model(const IndentJob& job, double contact_mm);

}  // namespace sheetlab::fem
