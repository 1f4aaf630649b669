#include "indentation/bayes/error_model.hpp"

#include <algorithm>

namespace sheetlab::indentation {
using enum Probe::Kind;
namespace {

constexpr int first_unloading = Response::loading_knots;
constexpr int first_height = first_unloading + Response::unloading_knots;

}  // namespace

IndentSize size_of(const Response& response) {
  return {response.peak_depth_um(), response.peak_depth_um() - response.value_um({unloading, 0.0}), response.edge_um(),
          response.indent_depth_um()};
}

Eigen::VectorXd relative_error(const Response& truth, const Response& model) {
  const IndentSize size = size_of(truth);
  const auto difference_um = [&](const Probe& probe) { return truth.value_um(probe) - model.value_um(probe); };
  Eigen::VectorXd error(error_knots);
  int knot = 0;
  for (const double share : knots_of(loading)) {
    error[knot++] = difference_um({loading, share}) / size.peak_depth_um;
  }
  for (const double share : knots_of(unloading)) {
    error[knot++] = (difference_um({unloading, share}) - difference_um({loading, 1.0})) / size.recovery_um;
  }
  for (const double multiple : knots_of(height)) {
    error[knot++] = difference_um({height, multiple * size.edge_um}) / size.indent_depth_um;
  }
  error[knot] = difference_um({diameter}) / size.edge_um;
  return error;
}

Eigen::MatrixXd error_map(const std::vector<Probe>& probes, const IndentSize& size) {
  Eigen::MatrixXd map = Eigen::MatrixXd::Zero(std::ssize(probes), error_knots);
  for (Eigen::Index row = 0; row < map.rows(); ++row) {
    const auto add = [&](Probe::Kind kind, int first, double place, double scale_um) {
      const auto [below, share] = knots_around(kind, std::min(place, knots_of(kind).back()));
      map(row, first + below) += (1.0 - share) * scale_um;
      map(row, first + below + 1) += share * scale_um;
    };
    const auto [kind, place] = probes[row];
    if (kind == loading || kind == lasting) {
      add(loading, 0, place, kind == loading ? size.peak_depth_um : -size.peak_depth_um);
    }
    if (kind == unloading || kind == lasting) {
      add(loading, 0, 1.0, size.peak_depth_um);
      add(unloading, first_unloading, place, size.recovery_um);
    }
    if (kind == height) {
      add(height, first_height, place / size.edge_um, size.indent_depth_um);
    }
    if (kind == diameter) {
      map(row, error_knots - 1) = size.edge_um;
    }
  }
  return map;
}

}  // namespace sheetlab::indentation
