#include "indentation/paper/image_network.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/option_range.hpp"
#include "indentation/matrix_json.hpp"
#include "indentation/paper/image_clusters.hpp"
#include "io/json_file.hpp"

namespace sheetlab::indentation {

material::Voce ImageNetwork::read(const IndentView& view) const {
  const FramedImage image = framed(view, frame);
  const std::vector<Trait> traits = traits_of(image);
  for (int i = 0; i < std::min(std::ssize(traits), trait_range.cols()); ++i) {
    const auto& [value, margin, problem] = traits[i];
    if (!(value > trait_range(0, i) - margin && value < trait_range(1, i) + margin)) {
      throw Refusal({.file = view.source,
                     .problem = fmt::format("{} is unlike any that the model was trained on", problem),
                     .cure = "check the image's scale and the force; else use --method bayes, or train on images like "
                             "this one with 'sheetlab train indent --labels'"});
    }
  }
  const Eigen::RowVectorXd features = cluster_image(image, clusters).features;
  // A few images span little of what light and roughness do to the features.
  network.check_familiar(features, view.source, 20.0 / images);
  return network.predict(features);
}

Json ImageNetwork::to_json() const {
  return {{"width_um", frame.width_um},
          {"low_um", frame.low_um},
          {"high_um", frame.high_um},
          {"clusters", clusters},
          {"network", network.to_json()},
          {"trait_range", pack_matrix(trait_range)},
          {"images", images},
          {"rendered", is_rendered},
          {"sigma0_error", sigma0_error_share},
          {"stress_error", stress_error_share}};
}

ImageNetwork ImageNetwork::from_json(const Json& json) {
  require_range("the model's number of clusters", json.at("clusters"), 2, 8);
  require_range("the model's field of view in um", json.at("width_um"), 1e-3, 1e6);
  return {.frame = {json.at("width_um"), json.at("low_um"), json.at("high_um")},
          .clusters = io::count_of(json.at("clusters")),
          .network = PaperNetwork::from_json(json.at("network")),
          .trait_range = unpack_matrix(json.at("trait_range"), 2),
          .images = io::count_of(json.at("images")),
          .is_rendered = json.at("rendered"),
          .sigma0_error_share = json.at("sigma0_error"),
          .stress_error_share = json.at("stress_error")};
}

}  // namespace sheetlab::indentation
