#include "indentation/bayes/surrogate.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "indentation/bayes/error_model.hpp"
#include "indentation/matrix_json.hpp"

namespace sheetlab::indentation {
using measurement::TipShape;

std::vector<Response> Surrogate::predict(const std::vector<Query>& queries) const {
  // A batch of this size stays in the cache from layer to layer.
  constexpr std::size_t batch = 96;
  std::vector<Response> responses;
  responses.reserve(queries.size());
  for (std::size_t first = 0; first < queries.size(); first += batch) {
    Eigen::MatrixXf features(Query::feature_count, std::min(batch, queries.size() - first));
    for (Eigen::Index i = 0; i < features.cols(); ++i) {
      features.col(i) = queries[first + i].features;
    }
    const Eigen::MatrixXf outputs = network.predict(features);
    for (Eigen::Index i = 0; i < features.cols(); ++i) {
      responses.emplace_back(queries[first + i], outputs.col(i));
    }
  }
  return responses;
}

Surrogate::Excess Surrogate::excess(const Query& query) const {
  Excess worst;
  for (int feature = 0; feature < Query::feature_count; ++feature) {
    const double value = query.features[feature];
    // Towards a half-space, the response only settles.
    const bool has_floor = feature != Query::thinness && feature != Query::edge_nearness;
    const double outside = std::max(has_floor ? range(feature, 0) - value : 0.0, value - range(feature, 1));
    if (const double share = outside / (range(feature, 1) - range(feature, 0) + 0.05); !(share <= worst.share)) {
      worst = {share, feature};
    }
  }
  return worst;
}

Json Surrogate::to_json() const {
  Json json{{"shape", shape == TipShape::sphere ? "sphere" : "rockwell"},
            {"range", pack_matrix(range)},
            {"error_moments", pack_matrix(error_moments)}};
  for (const Eigen::MatrixXf& layer : network.layers) {
    json["layers"].push_back(pack_matrix(layer.cast<double>()));
  }
  if (zinc_mean.size() > 0) {
    json["zinc_mean"] = pack_matrix(zinc_mean);
    json["zinc_covariance"] = pack_matrix(zinc_covariance);
  }
  return json;
}

Surrogate Surrogate::from_json(const Json& json) {
  Surrogate surrogate{.shape = json.at("shape") == "sphere" ? TipShape::sphere : TipShape::rockwell,
                      .range = unpack_matrix(json.at("range"), Query::feature_count, 2),
                      .error_moments = unpack_matrix(json.at("error_moments"), error_knots, error_knots)};
  const Json& layers = json.at("layers");
  Eigen::Index inputs = Query::feature_count;
  do {
    const std::size_t index = surrogate.network.layers.size();
    const bool is_last = index + 1 == layers.size();
    surrogate.network.layers.emplace_back(
        unpack_matrix(layers.at(index), is_last ? Response::output_count : -1, inputs + 1).cast<float>());
    inputs = surrogate.network.layers.back().rows();
  } while (surrogate.network.layers.size() < layers.size());
  if (json.contains("zinc_mean")) {
    surrogate.zinc_mean = unpack_matrix(json.at("zinc_mean"), error_knots, 1);
    surrogate.zinc_covariance = unpack_matrix(json.at("zinc_covariance"), error_knots, error_knots);
  }
  return surrogate;
}

}  // namespace sheetlab::indentation
