#include "api/train_flc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/flc_examples.hpp"
#include "core/option_range.hpp"
#include "forming/siamese/calibration.hpp"
#include "forming/siamese/trunks.hpp"
#include "io/model_file.hpp"
#include "io/output_files.hpp"
#include "report/fold_scores.hpp"

namespace sheetlab::api {
namespace fs = std::filesystem;
using forming::Example;
namespace {

constexpr const char* checkpoint_format = "sheetlab.flc-checkpoint/1";
constexpr std::size_t validation_divisor = 6;
constexpr std::size_t fewest_to_calibrate = 6;

forming::NeckingModel starting_model(const TrainFlcRequest& request, Inputs& inputs) {
  forming::NeckingModel model{.trunk = request.trunk, .network = forming::make_trunk(request.trunk)};
  if ((request.trunk == "vgg16") == request.weights.empty()) {
    throw InputError(
        {.problem = "vgg16, and only vgg16, starts from ImageNet weights",
         .cure = "with that trunk give --weights: model.safetensors of timm/vgg16.tv_in1k on Hugging Face"});
  }
  Random random(request.common.seed);
  model.network.randomise(random);
  if (!request.weights.empty()) {
    forming::load_imagenet_weights(model.network, inputs.read(request.weights));
  }
  return model;
}

learn::SiameseOptions training_options(const TrainFlcRequest& request, const forming::NeckingModel& model) {
  const bool is_compact = model.trunk == "compact";
  const int steps = request.steps_per_epoch.value_or(is_compact ? 500 : 10);
  const learn::SiameseOptions options{.epochs = request.epochs,
                                      .steps_per_epoch = steps,
                                      .patience = request.patience,
                                      .validation_batches = std::clamp(steps / 2, 8, 1000),
                                      .learning_rate = request.learning_rate.value_or(is_compact ? 2e-3 : 5e-5),
                                      .reduced_precision = model.reduced_precision(),
                                      .seed = request.common.seed};
  require_range("the number of epochs", options.epochs, 1, 1e4);
  require_range("the number of steps an epoch", steps, 1, 1e5);
  require_range("the patience", options.patience, 1, 1e4);
  require_range("the learning rate", options.learning_rate, 1e-7, 0.1);
  return options;
}

std::string encode_checkpoint(const learn::SiameseCheckpoint& state, const std::string& run) {
  return io::encode_model(checkpoint_format, {{"run", run},
                                              {"losses", state.validation_losses},
                                              {"parameters", io::pack_floats(state.parameters)},
                                              {"first_moments", io::pack_floats(state.first_moments)},
                                              {"second_moments", io::pack_floats(state.second_moments)},
                                              {"best", io::pack_floats(state.best_parameters)}});
}

learn::SiameseCheckpoint read_checkpoint(const fs::path& path, const std::string& run, std::size_t parameter_count) {
  learn::SiameseCheckpoint state;
  if (fs::exists(path)) {
    io::decode_model(io::read_file(path), checkpoint_format, [&](const Json& content) {
      const auto block = [&](const char* key) {
        std::vector<float> values = io::unpack_floats(content.at(key));
        if (content.at("run") != run || values.size() != parameter_count) {
          throw InputError({.file = path,
                            .problem = "this checkpoint is of another training",
                            .cure = "delete it, or choose another -o"});
        }
        return values;
      };
      state = {block("parameters"), block("first_moments"), block("second_moments"), block("best"),
               content.at("losses")};
    });
  }
  return state;
}

/// Trains models from one start. Each keeps a checkpoint until all are done, so that a whole experiment resumes.
class Trainer {
 public:
  Trainer(const TrainFlcRequest& request, Inputs& inputs)
      : start_(starting_model(request, inputs)),
        options_(training_options(request, start_)),
        output_(request.common.output) {}

  [[nodiscard]] Json settings() const {
    return {{"trunk", start_.trunk},         {"epochs", options_.epochs},
            {"patience", options_.patience}, {"steps_per_epoch", options_.steps_per_epoch},
            {"seed", options_.seed},         {"learning_rate", options_.learning_rate}};
  }

  /// `name` tells this training's checkpoint from the others'. Gives the model and the validation loss by epoch.
  std::pair<forming::NeckingModel, std::vector<double>> train(std::span<const Example> examples, const Inputs& inputs,
                                                              const std::string& name) {
    const auto validation = examples.first(1 + (examples.size() - 1) / validation_divisor);
    const std::string run = io::sha256(fmt::format("{}{}", settings().dump(), fmt::join(inputs.hashes(), "")));
    const fs::path checkpoint = checkpoints_.emplace_back(output_.string() + name + ".checkpoint");
    forming::NeckingModel model = start_;
    learn::SiameseCheckpoint state = read_checkpoint(checkpoint, run, model.network.parameters.size());
    learn::train_siamese(model.network, forming::batches_from(examples.subspan(validation.size())),
                         forming::batches_from(validation), options_, state, [&] {
                           io::write_files({{checkpoint, encode_checkpoint(state, run)}});
                         });
    // Of a few specimens, a sixth is too few to calibrate on.
    model.scale = forming::calibrate(model, validation.size() < fewest_to_calibrate ? examples : validation);
    return {std::move(model), std::move(state.validation_losses)};
  }

  void remove_checkpoints() const {
    std::ranges::for_each(checkpoints_, [](const fs::path& path) { fs::remove(path); });
  }

 private:
  forming::NeckingModel start_;
  learn::SiameseOptions options_;
  fs::path output_;
  std::vector<fs::path> checkpoints_;
};

std::string provenance_of(const std::vector<Example>& examples, const TrainFlcRequest& request) {
  const auto simulated = std::ranges::count_if(examples, [](const Example& one) { return one.true_neck.has_value(); });
  const auto labelled =
      std::ranges::count_if(examples, [](const Example& one) { return !one.true_rate_ratios.empty(); }) - simulated;
  return fmt::format("{} specimens of {} campaigns, {} of them simulated{}; seed {}", examples.size(),
                     request.campaigns.size(), simulated,
                     labelled > 0 ? fmt::format(" and {} labelled by the user", labelled) : "", request.common.seed);
}

}  // namespace

Outcome train_flc(const TrainFlcRequest& request) {
  Inputs inputs;
  std::vector<std::string> warnings;
  Trainer trainer(request, inputs);
  std::vector<Example> examples = read_examples(request, inputs, warnings);
  const auto folds =
      request.cross_validate.empty() ? std::vector<forming::Fold>() : folds_of(examples, request.cross_validate);
  io::check_output(request.common.output, inputs.paths());

  auto [model, losses] = trainer.train(examples, inputs, "");
  model.provenance = provenance_of(examples, request);
  if (!model.scale.calibrated) {
    warnings.emplace_back("too few onsets are known to calibrate the model; add simulated specimens or --labels");
  }
  report::FoldScores scores;
  for (const forming::Fold& fold : folds) {
    const std::span tested(std::stable_partition(examples.begin(), examples.end(), std::not_fn(fold.is_tested)),
                           examples.end());
    const std::string name = fmt::format(".{}-{}", request.cross_validate, scores.size() + 1);
    const forming::NeckingModel judge =
        fold.trains_on_all
            ? model
            : trainer.train(std::span(examples).first(examples.size() - tested.size()), inputs, name).first;
    scores.emplace_back(fold.name, forming::score_methods(tested, {judge, request.common.seed}));
  }
  io::write_files({{request.common.output, model.encode()}}, inputs.paths());
  trainer.remove_checkpoints();

  const auto best = std::ranges::min_element(losses);
  return {.json = stamp({{"schema", "sheetlab.flc-training/1"},
                         {"trained_on", model.provenance},
                         {"calibrated", model.scale.calibrated},
                         {"validation_losses", losses},
                         {"cross_validation", report::folds_json(scores)},
                         {"warnings", warnings},
                         {"options", trainer.settings()}},
                        request.common, inputs),
          .summary = fmt::format("trained on {}\nkept epoch {} of {}, with a validation loss of {:.4f}\n{}{}",
                                 model.provenance, best - losses.begin() + 1, losses.size(), *best,
                                 report::folds_text(scores), warning_lines(warnings))};
}

}  // namespace sheetlab::api
