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

/// From 1 for measured grades that run straight, towards 0 for those that waver by more than the network errs.
double steadiness(const Eigen::RowVectorXd& measured, const Eigen::RowVectorXd& learned) {
  constexpr double network_error = 0.04;
  constexpr Eigen::Index lag = 2;
  double squares = network_error * network_error;
  double count = 1.0;
  for (Eigen::Index k = lag; k + lag < measured.size(); ++k) {
    if (learned[k] > -0.4 && learned[k] < 0.1) {
      squares += std::pow(measured[k] - (measured[k - lag] + measured[k + lag]) / 2.0, 2);
      ++count;
    }
  }
  return 1.0 / (1.0 + squares / count / (network_error * network_error));
}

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

float grade_of(double rate_ratio) {
  return static_cast<float>(std::clamp(std::log2(std::max(rate_ratio, 1.0)) / 4.0, 0.0, 1.0) - 0.5);
}

Eigen::VectorXd describe(learn::ConvPass& single_frame_pass, const Specimen& specimen, const FrameSpan& span,
                         const View& view) {
  std::vector<float> image(frame_image_shape.size());
  standardise(crop_growth(specimen.sequence, specimen.neck, span, view), image);
  const std::span<const float> embedding = single_frame_pass.forward(image);
  Eigen::VectorXd description(embedding.size() + 1);
  std::ranges::copy(embedding, description.data());
  description[std::ssize(embedding)] = embedding.front();
  return description;
}

Eigen::MatrixXd embed_frames(learn::ConvPass& single_frame_pass, const Specimen& specimen, Random* random) {
  const auto frames = std::ssize(specimen.sequence.frames);
  Eigen::MatrixXd raw;
  Eigen::RowVectorXd measured(frames);
  for (Eigen::Index frame = 0; frame < frames; ++frame) {
    const FrameSpan span = specimen.span_around(frame);
    const Eigen::VectorXd description =
        describe(single_frame_pass, specimen, span, random != nullptr ? View::random(*random) : View{});
    measured[frame] = grade_of(rate_ratio(specimen.sequence, specimen.neck, span.from, span.to));
    raw.resize(description.size(), frames);
    raw.col(frame) = description;
  }
  raw.bottomRows(1) += steadiness(measured, raw.row(0)) * (measured - raw.row(0));
  Eigen::MatrixXd smooth = raw;
  smooth.middleCols(1, frames - 2) =
      0.4 * raw.middleCols(1, frames - 2) + 0.3 * (raw.leftCols(frames - 2) + raw.rightCols(frames - 2));
  return smooth;
}

}  // namespace sheetlab::forming
