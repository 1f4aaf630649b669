#include "learn/small_network.hpp"

#include <algorithm>
#include <limits>

#include "core/parallel.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::learn {
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
namespace {

MatrixXd with_ones(const MatrixXd& rows) {
  MatrixXd wider = MatrixXd::Ones(rows.rows(), rows.cols() + 1);
  wider.leftCols(rows.cols()) = rows;
  return wider;
}

MatrixXd activations(const SmallNetwork& network, const MatrixXd& inputs_with_ones) {
  const MatrixXd sums = inputs_with_ones * network.hidden;
  return with_ones(1.0 - 2.0 / ((2.0 * sums.array()).min(80.0).exp() + 1.0));
}

double squared_error(const SmallNetwork& network, const Samples& samples) {
  return (network.predict(samples.inputs) - samples.targets).squaredNorm();
}

VectorXd weights_of(const SmallNetwork& network) {
  VectorXd weights(network.hidden.size() + network.output.size());
  weights << network.hidden.reshaped(), network.output.reshaped();
  return weights;
}

SmallNetwork moved(SmallNetwork network, const VectorXd& step) {
  network.hidden.reshaped() += step.head(network.hidden.size());
  network.output.reshaped() += step.tail(network.output.size());
  return network;
}

/// The weight decay that makes the data most probable, from the number of weights that they determine.
double evidence_decay(const MatrixXd& curvature, double decay, double error, double weight_square, Index observations) {
  const auto size = curvature.rows();
  const MatrixXd identity = MatrixXd::Identity(size, size);
  const double determined =
      static_cast<double>(size) - decay * solve_positive(curvature + decay * identity, identity).trace();
  const double noise = error / std::max(static_cast<double>(observations) - determined, 1.0);
  return std::clamp(noise * determined / weight_square, 1e-6, 1e2);
}

}  // namespace

MatrixXd SmallNetwork::predict(const MatrixXd& inputs) const { return activations(*this, with_ones(inputs)) * output; }

// Every output's derivatives are the same terms scaled by its weights, so one product of the terms serves them all.
NormalEquations normal_equations(const SmallNetwork& network, const Samples& samples) {
  const Index fan_in = network.hidden.rows();
  const Index units = network.hidden.cols();
  const Index outputs = network.output.cols();
  const Index inner = fan_in * units;
  const Index terms = inner + units + 1;
  constexpr Index shard_rows = 2048;
  std::vector<MatrixXd> products((samples.inputs.rows() + shard_rows - 1) / shard_rows);
  parallel_for(products.size(), [&](std::size_t shard) {
    const Index first = static_cast<Index>(shard) * shard_rows;
    const Index rows = std::min(shard_rows, samples.inputs.rows() - first);
    const MatrixXd inputs = with_ones(samples.inputs.middleRows(first, rows));
    const MatrixXd active = activations(network, inputs);
    MatrixXd all(rows, terms + outputs);
    for (Index unit = 0; unit < units; ++unit) {
      all.middleCols(unit * fan_in, fan_in) = inputs.array().colwise() * (1.0 - active.col(unit).array().square());
    }
    all.middleCols(inner, units + 1) = active;
    all.rightCols(outputs) = active * network.output - samples.targets.middleRows(first, rows);
    products[shard] = gram(all);
  });
  MatrixXd product = MatrixXd::Zero(terms + outputs, terms + outputs);
  for (const MatrixXd& part : products) {
    product += part;
  }

  const Index size = inner + network.output.size();
  NormalEquations equations{MatrixXd::Zero(size, size), VectorXd::Zero(size)};
  for (Index k = 0; k < outputs; ++k) {
    const auto weight = [&](Index term) { return term < inner ? term : term + k * (units + 1); };
    const auto scale = [&](Index term) { return term < inner ? network.output(term / fan_in, k) : 1.0; };
    for (Index j = 0; j < terms; ++j) {
      equations.gradient[weight(j)] += scale(j) * product(j, terms + k);
      for (Index i = 0; i < terms; ++i) {
        equations.matrix(weight(i), weight(j)) += scale(i) * scale(j) * product(i, j);
      }
    }
  }
  return equations;
}

SmallNetwork train_small_network(const Samples& training, const Samples& validation, const SmallNetworkOptions& options,
                                 Random& random) {
  SmallNetwork network{MatrixXd(training.inputs.cols() + 1, options.hidden_units),
                       MatrixXd(options.hidden_units + 1, training.targets.cols())};
  for (MatrixXd* layer : {&network.hidden, &network.output}) {
    std::generate_n(layer->data(), layer->size(), [&] { return random.normal(0.0, 0.7 / std::sqrt(layer->rows())); });
  }
  const bool stops_early = validation.inputs.rows() > 0;
  SmallNetwork best = network;
  double best_error = std::numeric_limits<double>::infinity();
  double damping = 0.01 * static_cast<double>(training.inputs.rows());
  double decay = stops_early ? 0.0 : 0.01;
  for (int epoch = 0, stale = 0; epoch < options.most_epochs && stale < options.patience && damping < 1e10; ++epoch) {
    const NormalEquations equations = normal_equations(network, training);
    const VectorXd weights = weights_of(network);
    const double error = squared_error(network, training);
    if (!stops_early && epoch >= 5) {
      decay = evidence_decay(equations.matrix, decay, error, weights.squaredNorm(), training.targets.size());
    }
    while (damping < 1e10) {
      MatrixXd damped = equations.matrix;
      damped.diagonal().array() += damping + decay;
      const VectorXd step = solve_positive(damped, -(equations.gradient + decay * weights));
      SmallNetwork trial = moved(network, step);
      if (squared_error(trial, training) + decay * (weights + step).squaredNorm() <
          error + decay * weights.squaredNorm()) {
        network = std::move(trial);
        damping /= 2.0;
        break;
      }
      damping *= 3.0;
    }
    const double validation_error = stops_early ? squared_error(network, validation) : -epoch;
    stale = validation_error < best_error ? 0 : stale + 1;
    if (stale == 0) {
      best = network;
      best_error = validation_error;
    }
  }
  return best;
}

}  // namespace sheetlab::learn
