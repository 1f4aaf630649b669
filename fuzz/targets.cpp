// $SHEETLAB_FUZZ names the target. Each gives the input to a family of parsers, and what they read to the first steps
// of the evaluation. Anything but a result, an InputError or a Refusal is a finding.
#include <cstdlib>
#include <fstream>
#include <map>

#include "api/evidence_text.hpp"
#include "core/errors.hpp"
#include "forming/evaluation.hpp"
#include "forming/part_check.hpp"
#include "forming/prediction/prediction.hpp"
#include "forming/reading/frame_maker.hpp"
#include "forming/siamese/model.hpp"
#include "fuzz/containers.hpp"
#include "indentation/experiment.hpp"
#include "indentation/indent_model.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/surface/map_profile.hpp"
#include "indentation/surface/trace_profile.hpp"
#include "indentation/training/run_store.hpp"
#include "io/campaign_file.hpp"
#include "io/curve_file.hpp"
#include "io/file_kind.hpp"
#include "io/flow_curve_file.hpp"
#include "io/frame_labels.hpp"
#include "io/height_map_file.hpp"
#include "io/image_file.hpp"
#include "io/labels_file.hpp"
#include "io/limit_curve_file.hpp"
#include "io/model_file.hpp"
#include "io/rig_file.hpp"
#include "io/safetensors.hpp"
#include "io/strain_table.hpp"
#include "io/trace_file.hpp"
#include "io/traverse_file.hpp"
#include "report/cards/card.hpp"
#include "tensile/tensile_result.hpp"

namespace sheetlab::fuzz {
namespace {

using io::File;

template <class... Jobs>
void try_each(const Jobs&... jobs) {
  const auto attempt = [](const auto& job) {
    try {
      static_cast<void>(job());
    } catch (const Error&) {
    }
  };
  (attempt(jobs), ...);
}

void curve(const File& file) {
  const auto observe = [&](const io::CurveColumns& columns) {
    const measurement::Curve first = io::read_curves(file, columns).front();
    return indentation::gather({.curves = {{first, std::ranges::max(first.force_n)}}}, {});
  };
  try_each([&] { return observe({}); }, [&] { return observe({"2", "1", "N", "um"}); });
}

void trace(const File& file) {
  try_each([&] { return io::recognise(file); },
           [&] { return indentation::gather({.profiles = {{indentation::profile_of(io::read_trace(file))}}}, {}); });
}

void tensile_test(const File& file) {
  try_each([&] { return tensile::flow_result_of(file); });
}

void results(const File& file) {
  try_each(
      [&] {
        const measurement::FlowResult flow = io::read_flows(file).front().flow;
        return std::pair(report::card_table(flow.curve), forming::predict_keeler(flow, {.thickness_mm = 1.0}));
      },
      [&] {
        return forming::check_part(io::read_limit_curve(file), {{0.0, -0.1}, {0.2, 0.3}}, 0.1);
      });
}

void stage(const File& file) {
  try_each(
      [&] {
        const measurement::DicStage read = io::read_dic_stage(file).stage;
        forming::FrameMaker maker(read, {}, file.path);
        maker.match_scale(read);
        return maker.frame_of(read);
      },
      [&] { return io::read_strain_table(file, io::StrainMeasure::green); });
}

void lists(const File& file) {
  static const auto model = forming::NeckingModel::decode(io::shipped_model("flc"));
  try_each([&] { return io::read_traverse(file); }, [&] { return io::read_labels(file); },
           [&] { return io::read_frame_labels(file); },
           [&] {
             return forming::evaluate_campaign(forming::specimens_of(io::read_point_histories(file, {}), file.path),
                                               model, {.methods = forming::necking_methods({})});
           });
}

void settings(const File& file) {
  try_each([&] { return io::to_commented_toml(io::read_rig(file)); }, [&] { return io::read_campaign_notes(file); },
           [&] { return api::parse_diameter(file.bytes); }, [&] { return api::parse_hardness(file.bytes); },
           [&] { return measurement::preset_rig(file.bytes); });
}

void height_map(const File& file) {
  try_each([&] { return indentation::profile_of(io::read_height_map(file, {.pitch_um = 20.0, .unit = "um"})); });
}

void x3p(const File& file) {
  try_each([&] { return io::read_height_map(file); },
           [&] {
             return io::read_height_map({file.path, as_x3p(file.bytes)});
           });
}

void image(const File& file) {
  try_each([&] { return io::read_image(file); });
}

void use_indent_model(const File& file) {
  const indentation::IndentModel model = indentation::decode_model(file);
  if (model.surrogate) {
    const indentation::Query query(indentation::setting_of(indentation::job_for({}, material::Voce{}), 120.0),
                                   [](double /*strain*/) { return 800.0; });
    static_cast<void>(model.surrogate->predict({query}));
  }
  for (const auto& [kind, network] : model.networks) {
    network.check_familiar(Eigen::RowVectorXd::Ones(10), kind);
  }
}

void models(const File& raw) {
  for (const File& file : {raw, File{raw.path, as_model(raw.bytes)}}) {
    try_each([&] { use_indent_model(file); }, [&] { return forming::NeckingModel::decode(file); });
  }
  try_each([&] { return io::read_tensor(raw, "weight", {2, 3}); });
}

void solver_runs(const File& file) {
  const std::filesystem::path store = std::filesystem::current_path() / "solver.runs";
  std::ofstream(store, std::ios::binary) << file.bytes;
  try_each([&] { return indentation::solve_all({}, store); });
}

const std::map<std::string, void (*)(const File&)> targets{
    {"curve", curve},  {"trace", trace},       {"tensile", tensile_test},    {"results", results},  {"stage", stage},
    {"lists", lists},  {"settings", settings}, {"height-text", height_map},  {"scans", height_map}, {"x3p", x3p},
    {"images", image}, {"models", models},     {"solver-runs", solver_runs}, {"istra4d", stage}};

}  // namespace
}  // namespace sheetlab::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  static const auto target = sheetlab::fuzz::targets.at(std::getenv("SHEETLAB_FUZZ"));
  if (size > 0) {
    target({"input_1", {bytes, size}});
  }
  return 0;
}
