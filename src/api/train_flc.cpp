#include "api/train_flc.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "core/progress.hpp"
#include "forming/siamese/calibration.hpp"
#include "forming/siamese/trunks.hpp"
#include "io/model_file.hpp"

namespace sheetlab::api {
namespace fs = std::filesystem;
using forming::Example;
namespace {

constexpr const char* checkpoint_format = "sheetlab.flc-checkpoint/1";
constexpr std::size_t validation_divisor = 6;

/// Takes the truth that `simulate nakajima` left beside the stages, if there is any.
void add_truth(Example& example, const fs::path& path, Inputs& inputs) {
  if (!fs::exists(path)) {
    return;
  }
  try {
    const Json truth = Json::parse(inputs.read(path).bytes);
    if (truth.value("schema", "") != "sheetlab.nakajima-truth/1") {
      return;
    }
    std::vector<measurement::StrainFrame>& frames = example.specimen.sequence.frames;
    for (const measurement::StrainFrame& frame : frames) {
      example.true_rate_ratios.push_back(truth.at("rate_ratios").at(frame.stage));
    }

    const Json& neck = truth.at("neck");
    example.true_neck = {std::clamp<int>(neck.at("index_x"), 0, example.specimen.sequence.columns - 1),
                         std::clamp<int>(neck.at("index_y"), 0, example.specimen.sequence.rows - 1),
                         neck.at("angle_rad")};
  } catch (const Json::exception&) {
    throw InputError({.file = path, .problem = "the truth does not fit the stages", .cure = "simulate the test again"});
  }
}

std::vector<Example> read_examples(const TrainFlcRequest& request, Inputs& inputs, std::vector<std::string>& warnings) {
  const auto measure = io::strain_measure_named(request.strain_measure);
  std::vector<forming::SpecimenFolder> folders;
  for (const fs::path& campaign : request.campaigns) {
    std::ranges::move(forming::find_specimens(campaign), std::back_inserter(folders));
  }
  Progress progress("reading", folders.size());
  std::vector<Example> examples;
  for (const forming::SpecimenFolder& folder : folders) {
    try {
      std::vector<std::string> hashes;
      Example example{forming::prepare_specimen(forming::read_recording(folder, measure, hashes), folder.path)};
      for (std::size_t i = 0; i < hashes.size(); ++i) {
        inputs.add(folder.stage_files[i], hashes[i]);
      }
      add_truth(example, folder.path / "result.json", inputs);
      for (const std::string& warning : example.specimen.warnings) {
        warnings.push_back(folder.path.string() + ": " + warning);
      }
      // Only a crack proves that the last frames of a measured test are necking.
      if (example.specimen.fractured || !example.true_rate_ratios.empty()) {
        examples.push_back(std::move(example));
      }
    } catch (const Error& error) {
      warnings.push_back(fmt::format("a specimen was left out: {}", error.what()));
    }
    progress.advance();
  }
  if (examples.size() < 2) {
    throw InputError({.problem = "training needs at least two cracked specimens" +
                                 (warnings.empty() ? "" : " (" + warnings.front() + ")"),
                      .cure = "give more campaigns"});
  }
  std::vector<Example> shuffled;
  for (const std::size_t index : Random(request.common.seed).permutation(examples.size())) {
    shuffled.push_back(std::move(examples[index]));
  }
  return shuffled;
}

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

}  // namespace

Outcome train_flc(const TrainFlcRequest& request) {
  Inputs inputs;
  std::vector<std::string> warnings;
  forming::NeckingModel model = starting_model(request, inputs);
  const learn::SiameseOptions options = training_options(request, model);
  const std::vector<Example> examples = read_examples(request, inputs, warnings);
  const auto validation = std::span(examples).first(1 + (examples.size() - 1) / validation_divisor);
  const auto training = std::span(examples).subspan(validation.size());

  const Json settings{{"trunk", model.trunk},         {"epochs", options.epochs},
                      {"patience", options.patience}, {"steps_per_epoch", options.steps_per_epoch},
                      {"seed", options.seed},         {"learning_rate", options.learning_rate}};
  const std::string run = io::sha256(fmt::format("{}{}", settings.dump(), fmt::join(inputs.hashes(), "")));
  const fs::path checkpoint = request.common.output.string() + ".checkpoint";
  learn::SiameseCheckpoint state = read_checkpoint(checkpoint, run, model.network.parameters.size());
  learn::train_siamese(model.network, forming::batches_from(training), forming::batches_from(validation), options,
                       state, [&] {
                         io::write_files({{checkpoint, encode_checkpoint(state, run)}});
                       });

  model.scale = forming::calibrate(model, validation);
  model.provenance = fmt::format(
      "{} specimens of {} campaigns, {} of them simulated; seed {}", examples.size(), request.campaigns.size(),
      std::ranges::count_if(examples, [](const Example& example) { return !example.true_rate_ratios.empty(); }),
      options.seed);
  if (!model.scale.calibrated) {
    warnings.emplace_back("too few true onsets to calibrate the model; add 18 or more simulated specimens");
  }
  io::write_files({{request.common.output, model.encode()}}, inputs.paths());
  fs::remove(checkpoint);
  const std::vector<double>& losses = state.validation_losses;
  const auto best = std::ranges::min_element(losses);
  return {.json = stamp({{"schema", "sheetlab.flc-training/1"},
                         {"trained_on", model.provenance},
                         {"calibrated", model.scale.calibrated},
                         {"validation_losses", losses},
                         {"warnings", warnings},
                         {"options", settings}},
                        request.common, inputs),
          .summary =
              fmt::format("trained on {}\nkept epoch {} of {}, with a validation loss of {:.4f}\n{}", model.provenance,
                          best - losses.begin() + 1, losses.size(), *best, warning_lines(warnings))};
}

}  // namespace sheetlab::api
