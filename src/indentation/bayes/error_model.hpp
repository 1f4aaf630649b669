#pragma once

#include <Eigen/Core>
#include <vector>

#include "indentation/bayes/response.hpp"

/// Errors of a whole response, held at its knots and relative to the indent's size, so that they carry over from the
/// runs they were measured on to any test.
namespace sheetlab::indentation {

/// The loading, unloading and height knots, then the diameter. Unloading knots hold the error of the way back alone.
constexpr int error_knots = Response::loading_knots + Response::unloading_knots + Response::height_knots + 1;

struct IndentSize {
  double peak_depth_um = 0.0;
  double recovery_um = 0.0;
  double edge_um = 0.0;
  double indent_depth_um = 0.0;
};
[[nodiscard]] IndentSize size_of(const Response& response);

/// truth - model at the error knots.
[[nodiscard]] Eigen::VectorXd relative_error(const Response& truth, const Response& model);

/// Turns relative errors at the knots into errors of the probes, in um.
[[nodiscard]] Eigen::MatrixXd error_map(const std::vector<Probe>& probes, const IndentSize& size);

}  // namespace sheetlab::indentation
