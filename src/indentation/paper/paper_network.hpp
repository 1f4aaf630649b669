#pragma once

#include <array>
#include <string>

#include "io/json.hpp"
#include "learn/small_network.hpp"
#include "material/hardening.hpp"

namespace sheetlab::indentation {

/// How a network did on materials that it was not trained on, for sigma0, r0, r_inf and b.
struct NetworkErrors {
  std::array<double, 4> mean_share{};  ///< The mean absolute error, as a share of the true value.
  std::array<double, 4> slope{};  ///< Of the line through found over true values: the paper's regression coefficient.
  std::array<double, 4> correlation{};
  double stress_share = 0.0;  ///< The mean error of the stress from 2 to 20 % strain.
};

/// The mean absolute difference of the stress from 2 to 20 % plastic strain, as a share of the truth.
[[nodiscard]] double stress_error(const material::FlowCurve& found, const material::FlowCurve& truth);

/// A network from a measurement's features to Voce's four parameters, with its scalings and what it has seen.
class PaperNetwork {
 public:
  /// A sample's targets are sigma0, r0, r_inf and b. Without validation samples, it is regularised the Bayesian way.
  [[nodiscard]] static PaperNetwork train(const learn::Samples& training, const learn::Samples& validation,
                                          int hidden_units, Random& random);

  /// Each parameter is kept within the range of the training.
  [[nodiscard]] material::Voce predict(const Eigen::RowVectorXd& features) const;
  /// Throws Refusal if the features are unlike any in the training.
  /// `margin` widens each feature's range by that share of its half.
  void check_familiar(const Eigen::RowVectorXd& features, const std::string& source, double margin = 0.0) const;
  [[nodiscard]] NetworkErrors errors_on(const learn::Samples& samples) const;

  [[nodiscard]] Json to_json() const;
  [[nodiscard]] static PaperNetwork from_json(const Json& json);

 private:
  [[nodiscard]] Eigen::MatrixXd scaled(const Eigen::MatrixXd& features) const;

  learn::SmallNetwork network_;
  Eigen::MatrixXd input_map_;     ///< Acts on the features less their mean.
  Eigen::MatrixXd input_range_;   ///< Rows: least, mean, greatest.
  Eigen::MatrixXd target_range_;  ///< The same.
  double farthest_ = 0.0;         ///< The greatest norm of scaled features in the training.
};

}  // namespace sheetlab::indentation
