#pragma once

#include <string>
#include <vector>

#include "indentation/bayes/response.hpp"
#include "io/json.hpp"
#include "learn/regression_network.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

/// A network that stands in for the solver, with its range and what is known of its errors (see error_model.hpp).
struct Surrogate {
  measurement::TipShape shape = measurement::TipShape::sphere;
  learn::RegressionNetwork network;
  Eigen::MatrixXd range;  ///< By feature: least and greatest.
  /// The mean outer product of its errors on unseen runs, plus an allowance for the solver's own.
  Eigen::MatrixXd error_moments;
  /// What zinc does, per unit of its thickness over the edge radius; empty if the training had none.
  Eigen::VectorXd zinc_mean;
  Eigen::MatrixXd zinc_covariance;

  /// Zinc is allowed for up to this share of the edge radius. A thicker layer is squeezed out like paste.
  static constexpr double thickest_zinc = 0.03;

  [[nodiscard]] std::vector<Response> predict(const std::vector<Query>& queries) const;

  /// How far the query lies outside the range, as a share of the range's width, and in which feature.
  struct Excess {
    double share = 0.0;
    int feature = 0;
  };
  [[nodiscard]] Excess excess(const Query& query) const;

  [[nodiscard]] Json to_json() const;
  [[nodiscard]] static Surrogate from_json(const Json& json);
};

}  // namespace sheetlab::indentation
