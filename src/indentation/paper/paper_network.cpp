#include "indentation/paper/paper_network.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/matrix_json.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::indentation {
using Eigen::MatrixXd;
namespace {

MatrixXd range_of(const MatrixXd& rows) {
  MatrixXd range(3, rows.cols());
  range << rows.colwise().minCoeff(), rows.colwise().mean(), rows.colwise().maxCoeff();
  return range;
}

Eigen::ArrayXXd half_width(const MatrixXd& range) { return (0.5 * (range.row(2) - range.row(0))).array().max(1e-9); }

material::Voce voce_of(const Eigen::RowVectorXd& row) { return {row[0], row[1], row[2], row[3]}; }

}  // namespace

double stress_error(const material::FlowCurve& found, const material::FlowCurve& truth) {
  std::vector<double> errors = linspace(0.02, 0.2, 19);
  for (double& value : errors) {
    value = std::abs(found.stress_mpa(value) / truth.stress_mpa(value) - 1.0);
  }
  return mean(errors);
}

PaperNetwork PaperNetwork::train(const learn::Samples& training, const learn::Samples& validation, int hidden_units,
                                 Random& random) {
  PaperNetwork net;
  net.input_range_ = range_of(training.inputs);
  net.target_range_ = range_of(training.targets);
  // Neighbouring points move together, and the material shows in their small differences. So the paper's linear
  // scaling is followed by a whitening, with a floor that keeps it from blowing up what is only noise.
  const Eigen::VectorXd per_width =
      half_width(net.input_range_).max(1e-3 * net.input_range_.row(1).array().abs()).inverse().transpose();
  const MatrixXd centred = (training.inputs.rowwise() - net.input_range_.row(1)) * per_width.asDiagonal();
  MatrixXd covariance = learn::gram(centred) / static_cast<double>(centred.rows());
  const bool is_scarce = training.inputs.rows() < 3 * training.inputs.cols() || validation.inputs.rows() == 0;
  covariance.diagonal().array() += is_scarce ? 1.0 : 1e-3;
  net.input_map_ = per_width.asDiagonal() * learn::whitener(covariance).transpose();

  const auto prepared = [&](const learn::Samples& samples) {
    if (samples.inputs.rows() == 0) {
      return learn::Samples{};
    }
    return learn::Samples{net.scaled(samples.inputs),
                          (samples.targets.rowwise() - net.target_range_.row(1)).array().rowwise() /
                              half_width(net.target_range_).row(0)};
  };
  const learn::Samples scaled_training = prepared(training);
  net.farthest_ = scaled_training.inputs.rowwise().norm().maxCoeff();
  net.network_ =
      learn::train_small_network(scaled_training, prepared(validation), {.hidden_units = hidden_units}, random);
  return net;
}

MatrixXd PaperNetwork::scaled(const MatrixXd& features) const {
  return (features.rowwise() - input_range_.row(1)) * input_map_;
}

material::Voce PaperNetwork::predict(const Eigen::RowVectorXd& features) const {
  const MatrixXd found =
      network_.predict(scaled(features)).array() * half_width(target_range_) + target_range_.row(1).array();
  return voce_of(found.cwiseMax(target_range_.row(0)).cwiseMin(target_range_.row(2)));
}

void PaperNetwork::check_familiar(const Eigen::RowVectorXd& features, const std::string& source, double margin) const {
  if (features.size() != input_range_.cols()) {
    throw InputError(
        {.problem = "the model's network takes other inputs than this program gives it", .cure = "train it again"});
  }
  // The margin is a share of each feature's own size, so that it is as tight for the hardest steel as for the softest.
  const Eigen::ArrayXXd slack = (0.02 + margin) * half_width(input_range_);
  const auto least = input_range_.row(0).array();
  const auto greatest = input_range_.row(2).array();
  if ((features.array() < least - 0.03 * least.abs() - slack).any() ||
      (features.array() > greatest + 0.03 * greatest.abs() + slack).any() ||
      !(scaled(features).norm() < (1.3 + margin) * farthest_)) {
    throw Refusal({.file = source,
                   .problem = "the measurement lies outside what the model was trained on",
                   .cure = "check the rig and the units, or use --method bayes with a wider prior (--metal)"});
  }
}

NetworkErrors PaperNetwork::errors_on(const learn::Samples& samples) const {
  const Eigen::Index count = samples.inputs.rows();
  MatrixXd found(count, 4);
  NetworkErrors errors;
  for (Eigen::Index row = 0; row < count; ++row) {
    const material::Voce voce = predict(samples.inputs.row(row));
    found.row(row) << voce.sigma0_mpa, voce.r0_mpa, voce.r_inf_mpa, voce.b;
    errors.stress_share += stress_error(voce, voce_of(samples.targets.row(row))) / static_cast<double>(count);
  }
  for (int k = 0; k < 4; ++k) {
    const std::span<const double> ours(found.col(k).data(), count);
    const std::span<const double> truth(samples.targets.col(k).data(), count);
    errors.mean_share[k] = (found.col(k).array() / samples.targets.col(k).array() - 1.0).abs().mean();
    errors.correlation[k] = correlation(ours, truth);
    errors.slope[k] = errors.correlation[k] * standard_deviation(ours) / standard_deviation(truth);
  }
  return errors;
}

Json PaperNetwork::to_json() const {
  return {{"hidden", pack_matrix(network_.hidden)},     {"output", pack_matrix(network_.output)},
          {"input_map", pack_matrix(input_map_)},       {"input_range", pack_matrix(input_range_)},
          {"target_range", pack_matrix(target_range_)}, {"farthest", farthest_}};
}

PaperNetwork PaperNetwork::from_json(const Json& json) {
  PaperNetwork net;
  net.input_range_ = unpack_matrix(json.at("input_range"), 3);
  const Eigen::Index inputs = net.input_range_.cols();
  net.input_map_ = unpack_matrix(json.at("input_map"), inputs, inputs);
  net.network_.hidden = unpack_matrix(json.at("hidden"), inputs + 1);
  net.network_.output = unpack_matrix(json.at("output"), net.network_.hidden.cols() + 1, 4);
  net.target_range_ = unpack_matrix(json.at("target_range"), 3, 4);
  net.farthest_ = json.at("farthest");
  return net;
}

}  // namespace sheetlab::indentation
