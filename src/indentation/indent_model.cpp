#include "indentation/indent_model.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/resources.hpp"
#include "io/model_file.hpp"
#include "io/rig_file.hpp"

namespace sheetlab::indentation {

constexpr const char* format = "sheetlab.indent-model/1";

const Surrogate& IndentModel::surrogate_or_refuse() const {
  if (!surrogate) {
    throw Refusal({.file = name,
                   .problem = "the model has no surrogate",
                   .cure = "use --method paper, or train it for bayes too"});
  }
  return *surrogate;
}

std::string encode_model(const IndentModel& model, const Json& training) {
  Json content{{"training", training}, {"networks", Json::object()}};
  if (model.rig) {
    content["rig"] = io::to_toml(*model.rig);
  }
  for (const auto& [kind, network] : model.networks) {
    content["networks"][kind] = network.to_json();
  }
  for (const auto& [kind, network] : model.image_networks) {
    content["image_networks"][kind] = network.to_json();
  }
  if (model.surrogate) {
    content["surrogate"] = model.surrogate->to_json();
  }
  return io::encode_model(format, std::move(content));
}

IndentModel decode_model(const io::File& file) {
  IndentModel model{.name = file.path.string(), .sha256 = io::sha256(file.bytes)};
  io::decode_model(file, format, [&](const Json& content) {
    if (content.contains("rig")) {
      model.rig = io::read_rig({file.path, content.at("rig").get<std::string>()});
    }
    for (const auto& [kind, network] : content.at("networks").items()) {
      model.networks.emplace(kind, PaperNetwork::from_json(network));
    }
    if (content.contains("image_networks")) {
      for (const auto& [kind, network] : content.at("image_networks").items()) {
        model.image_networks.emplace(kind, ImageNetwork::from_json(network));
      }
    }
    if (content.contains("surrogate")) {
      model.surrogate = Surrogate::from_json(content.at("surrogate"));
    }
  });
  return model;
}

IndentModel shipped_indent_model(const std::string& name) {
  IndentModel model = decode_model(io::shipped_model(name));
  if (resources().contains(name + "-images.model")) {
    IndentModel images = decode_model(io::shipped_model(name + "-images"));
    ensure(model.rig && images.rig && io::to_toml(*model.rig) == io::to_toml(*images.rig),
           "a shipped model and its image networks were trained for one rig");
    model.image_networks = std::move(images.image_networks);
    model.images_sha256 = images.sha256;
  }
  return model;
}

}  // namespace sheetlab::indentation
