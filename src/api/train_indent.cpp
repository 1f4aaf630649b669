#include "api/train_indent.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/train_images.hpp"
#include "core/errors.hpp"
#include "indentation/indent_model.hpp"
#include "indentation/training/paper_training.hpp"
#include "indentation/training/surrogate_jobs.hpp"
#include "indentation/training/surrogate_training.hpp"
#include "io/output_files.hpp"
#include "report/training_report.hpp"

namespace sheetlab::api {

Outcome train_indent(const TrainIndentRequest& request) {
  if (!request.method.empty() && request.method != "paper" && request.method != "bayes") {
    throw InputError({.problem = fmt::format("the method '{}' has no model to train", request.method),
                      .cure = "use paper or bayes"});
  }
  Inputs inputs;
  const measurement::Rig rig = load_rig(request.rig, inputs);
  const std::filesystem::path& output = request.common.output;
  io::check_output(output, inputs.paths());
  const indentation::TrainingOptions options{.runs = request.runs,
                                             .seed = request.common.seed,
                                             .store = output.string() + ".runs",
                                             .clean = request.clean,
                                             .extra_tests = request.extra_tests};
  indentation::IndentModel model;
  Json result{{"schema", "sheetlab.indent-training/1"},
              {"options",
               {{"runs", request.runs},
                {"extra_tests", request.extra_tests},
                {"clean", request.clean},
                {"general", request.general}}}};
  std::string summary;
  if (!request.general) {
    model.rig = rig;
  }
  const bool uses_images = request.images > 0 || !request.labels.empty();
  if (uses_images) {
    result["options"] = {
        {"labels", request.labels.string()}, {"images", request.images}, {"clusters", request.clusters}};
    for (const auto& [kind, training] : train_images(request, rig, options, inputs)) {
      model.image_networks[kind] = training.network;
      result["images"][kind] = report::training_json(training);
      summary += report::training_summary(kind, training);
    }
  }
  if (request.method != "bayes" && !request.general && !uses_images) {
    const auto training = indentation::train_paper_networks(rig, options);
    model.networks = training.networks;
    result["paper"] = report::training_json(training);
    summary += report::training_summary(training);
  }
  if (request.method != "paper" && !uses_images) {
    const auto draw = [&](Random& random) {
      return request.general ? indentation::draw_general_job(rig.shape, random)
                             : indentation::draw_rig_job(rig, random);
    };
    const auto training = indentation::train_surrogate(draw, request.general || rig.coating_um > 0.0, options);
    model.surrogate = training.surrogate;
    result["bayes"] = report::training_json(training);
    summary += report::training_summary(training);
  }
  result["options"]["seed"] = request.common.seed;
  io::write_files({{output, indentation::encode_model(model, result)}}, inputs.paths());
  if (!request.keep_runs && request.labels.empty()) {
    std::filesystem::remove(options.store);
  }
  return {stamp(result, request.common, inputs), summary + fmt::format("saved {}\n", output.string())};
}

}  // namespace sheetlab::api
