#include "forming/siamese/model.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "forming/siamese/trunks.hpp"
#include "io/model_file.hpp"

namespace sheetlab::forming {
namespace {

constexpr const char* format = "sheetlab.flc-model/1";

Json boundary_json(const learn::LogisticStep& step) { return {step.offset, step.slope}; }
learn::LogisticStep boundary_of(const Json& pair) { return {pair.at(0), pair.at(1)}; }

}  // namespace

Eigen::MatrixXd PhaseScale::phases(const Eigen::MatrixXd& embeddings) const {
  // No phase is ruled out entirely, so that a mixture always has something to weigh.
  constexpr double floor = 1e-9;
  const Eigen::VectorXd direction = Eigen::Map<const Eigen::VectorXf>(axis.data(), std::ssize(axis)).cast<double>();
  Eigen::MatrixXd shares(3, embeddings.cols());
  for (Eigen::Index frame = 0; frame < embeddings.cols(); ++frame) {
    const double score = direction.dot(embeddings.col(frame));
    const double necked = necking.at(score);
    const double begun = std::max(necked, transition.at(score));
    shares.col(frame) << 1.0 - begun + floor, begun - necked + floor, necked + floor;
  }
  return shares;
}

NeckingModel NeckingModel::decode(const io::File& file) {
  std::optional<NeckingModel> model;
  io::decode_model(file, format, [&](const Json& content) {
    model = {.trunk = content.at("trunk"),
             .network = make_trunk(content.at("trunk")),
             .scale = {.axis = io::unpack_floats(content.at("axis")),
                       .transition = boundary_of(content.at("transition")),
                       .necking = boundary_of(content.at("necking")),
                       .calibrated = content.at("calibrated")},
             .provenance = content.at("provenance")};
    const std::size_t count = model->network.parameters.size();
    const std::vector<float>& parameters = model->network.parameters = io::unpack_floats(content.at("parameters"));
    if (parameters.size() != count || model->scale.axis.size() != model->network.output_size() + 1 ||
        !std::ranges::all_of(parameters, [](float value) { return std::abs(value) < 1e3F; }) ||
        !(model->scale.transition.slope > 0.0 && model->scale.necking.slope > 0.0)) {
      throw InputError({.file = file.path, .problem = "the model is damaged", .cure = "copy or train it again"});
    }
  });
  return std::move(model).value();
}

std::string NeckingModel::encode() const {
  return io::encode_model(format, {{"trunk", trunk},
                                   {"provenance", provenance},
                                   {"calibrated", scale.calibrated},
                                   {"transition", boundary_json(scale.transition)},
                                   {"necking", boundary_json(scale.necking)},
                                   {"axis", io::pack_floats(scale.axis)},
                                   {"parameters", io::pack_floats(network.parameters)}});
}

}  // namespace sheetlab::forming
