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

double measured_grade(const Specimen& specimen, std::size_t frame, std::size_t reach) {
  const FrameSpan span = specimen.span_around(frame, reach);
  return grade_of(rate_ratio(specimen.sequence, specimen.neck, span.from, span.to));
}

/// From 1 for measured grades that run straight up to the onset, towards 0 for those that waver by more than the
/// network errs.
double steadiness(const Specimen& specimen, std::size_t reach) {
  constexpr double network_error = 0.08;
  constexpr std::size_t lag = 2;
  std::vector<double> grades;
  for (std::size_t frame = 0; frame <= specimen.last_frame(); ++frame) {
    grades.push_back(measured_grade(specimen, frame, reach));
  }
  double squares = network_error * network_error / 4.0;
  double count = 1.0;
  for (std::size_t k = lag; k + lag < grades.size(); ++k) {
    const double around = (grades[k - lag] + grades[k + lag]) / 2.0;
    if (const double level = (around + grades[k]) / 2.0; level > -0.4 && level < 0.1) {
      squares += std::pow(grades[k] - around, 2);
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
  Eigen::MatrixXd all;
  Eigen::RowVectorXd measured(frames);
  // Bands of serrated flow even out over a longer span.
  const std::size_t reach = steadiness(specimen, 1) < 0.55 ? 3 : 1;
  for (Eigen::Index frame = 0; frame < frames; ++frame) {
    const FrameSpan span = specimen.span_around(frame, reach);
    const auto seen = [&](const View& view) { return describe(single_frame_pass, specimen, span, view); };
    // The mean over all mirror images does not depend on how the camera was mounted.
    const Eigen::VectorXd description =
        random != nullptr
            ? seen(View::random(*random))
            : (seen({}) + seen({.flip_x = true}) + seen({.flip_y = true}) + seen({.flip_x = true, .flip_y = true})) /
                  4.0;
    all.resize(description.size(), frames);
    all.col(frame) = description;
    measured[frame] = measured_grade(specimen, frame, reach);
  }
  all.bottomRows(1) += steadiness(specimen, reach) * (measured - all.row(0));
  for (int pass = 0; pass < 3; ++pass) {
    all.middleCols(1, frames - 2) =
        (0.4 * all.middleCols(1, frames - 2) + 0.3 * (all.leftCols(frames - 2) + all.rightCols(frames - 2))).eval();
  }
  return all;
}

}  // namespace sheetlab::forming
