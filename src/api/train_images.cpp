#include "api/train_images.hpp"

#include <fmt/core.h>

#include "api/evidence_request.hpp"
#include "core/errors.hpp"
#include "indentation/flow_summary.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/training/rendered_images.hpp"
#include "io/flow_curve_file.hpp"
#include "io/labels_file.hpp"

namespace sheetlab::api {
using indentation::LabelledView;
namespace {

/// Fitted over the strains that the rig's indent reaches.
material::Voce nearest_voce(const material::FlowCurve& flow, const measurement::Rig& rig) {
  const double strain =
      std::clamp(std::get<material::Tabulated>(flow.law()).plastic_strain.back(), 0.01,
                 std::max(indentation::probed_strain(indentation::edge_sine(indentation::job_for(rig, flow))), 0.01));
  const auto curve = indentation::continued([&](double at) { return flow.stress_mpa(at); }, strain);
  return indentation::point_result(curve, strain, rig.elasticity.modulus_mpa).voce;
}

std::vector<LabelledView> read_labelled(const std::filesystem::path& table, const measurement::Rig& rig,
                                        Inputs& inputs) {
  std::vector<LabelledView> images;
  std::map<std::string, long> lines_by_hash;
  for (const io::ImageLabel& label : io::read_labels(inputs.read(table))) {
    EvidenceRequest request{
        .reading = {.pixel_um = label.pixel_um, .colour_range_um = label.colour_range_um, .palette = label.palette}};
    (label.colour_range_um.empty() ? request.photos : request.colour_maps).push_back(label.image.string());
    indentation::IndentView view = std::move(read_evidence(request, inputs).evidence.views.front());
    if (const auto [first, is_new] = lines_by_hash.emplace(inputs.hashes().back(), label.line); !is_new) {
      throw InputError({.file = table,
                        .line = label.line,
                        .problem = fmt::format("this is the same image as in line {}", first->second),
                        .cure = "name each image once"});
    }
    images.push_back({std::move(view), label.voce
                                           ? *label.voce
                                           : nearest_voce(io::read_flow_curve(inputs.read(label.flow_curve)), rig)});
  }
  return images;
}

}  // namespace

std::map<std::string, indentation::ImageTraining> train_images(const TrainIndentRequest& request,
                                                               const measurement::Rig& rig,
                                                               indentation::TrainingOptions options, Inputs& inputs) {
  if (request.method == "bayes" || request.general || (request.images > 0 && !request.labels.empty())) {
    throw InputError({.problem = "images train only the paper's image networks, from one source",
                      .cure = "use either --labels or --images, without --method bayes and --general"});
  }
  if (request.clusters == 1 || request.clusters < 0 || request.clusters > 8) {
    throw InputError({.problem = fmt::format("--clusters is {}", request.clusters),
                      .cure = "give 2 to 8, or 0 to choose by the silhouette"});
  }
  options.runs = request.images;
  const bool is_rendered = request.labels.empty();
  std::map<std::string, std::vector<LabelledView>> by_kind;
  for (LabelledView& image :
       is_rendered ? indentation::render_training_views(rig, options) : read_labelled(request.labels, rig, inputs)) {
    by_kind[name_of(image.view.kind)].push_back(std::move(image));
  }
  std::map<std::string, indentation::ImageTraining> trainings;
  for (const auto& [kind, images] : by_kind) {
    trainings[kind] = indentation::train_image_network(images, {request.clusters, options.seed});
    trainings[kind].network.is_rendered = is_rendered;
  }
  return trainings;
}

}  // namespace sheetlab::api
