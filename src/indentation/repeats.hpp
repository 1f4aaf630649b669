#pragma once

#include <string>
#include <vector>

/// Indents at neighbouring spots of a real metal differ by a few per cent in strength.
namespace sheetlab::indentation {

/// The standard deviation of the strength from spot to spot that is assumed before any repeats are seen.
constexpr double usual_spot_scatter = 0.025;

/// Collects how repeats of one test differ.
class SpotScatter {
 public:
  /// `strengths` need only be proportional to each spot's. Throws Refusal if one is clearly another material.
  void add_repeats(const std::vector<double>& strengths, const std::vector<std::string>& sources, bool may_differ);

  /// As a share of the strength. The usual scatter counts as two more repeats, since a few alone say little.
  [[nodiscard]] double deviation() const;
  [[nodiscard]] bool is_measured() const { return freedom_ > 0; }
  [[nodiscard]] double measured_deviation() const;

 private:
  double squares_ = 0.0;
  int freedom_ = 0;
};

}  // namespace sheetlab::indentation
