#include "api/indent.hpp"
#include "api/simulate_indent.hpp"
#include "api/train_indent.hpp"
#include "cli/indent_options.hpp"

namespace sheetlab::cli {
namespace {

void add_evidence_options(CLI::App& options, api::EvidenceRequest& evidence) {
  options.add_option("FILE", evidence.files,
                     "Measurements of one material, recognised from their content; FILE@294N gives its force");
  options.add_option("--curve", evidence.curves, "A force-depth curve");
  options.add_option("--profile", evidence.profiles, "A trace across the indent");
  options.add_option("--height-map", evidence.height_maps, "A 3D scan");
  options.add_option("--colour-map", evidence.colour_maps, "A false-colour height image");
  options.add_option("--photo", evidence.photos, "A photo of the indent");
  options.add_option("--diameter", evidence.diameters_um, "The indent's diameter in um: 410 or 410@588N");
  options.add_option("--hardness", evidence.hardnesses, "A Rockwell or Brinell number: 62HR30N");
  options.add_option("--test", evidence.reading.test, "Which curve of a file with several (default: all)")
      ->check(CLI::Range(1, 1'000'000));
  add_reading_options(options, evidence.reading);
}

void add_indent(CommandLine& line) {
  auto [options, request] = line.add("indent", "The flow curve from an indent", api::indent,
                                     "Folder for result.json, flow-curve.csv and report.html");
  add_rig_options(options, request.rig);
  add_evidence_options(options, request.evidence);
  add_method_options(options, request.method);
  options.add_option("--compare", request.reference.file, "A tensile export or flow curve to draw beside the result");
  add_specimen_options(options, request.reference.options);
}

void add_calibrate(CommandLine& line) {
  auto [options, request] =
      line.add("calibrate", "Compliance, tip radius and friction from indents in a reference block", api::calibrate,
               "The new rig file");
  add_rig_options(options, request.rig);
  add_evidence_options(options, request.evidence);
  options.add_option("--reference", request.reference.file, "The block's tensile export or flow curve")->required();
  options.add_option("--model", request.method.model, "A model from 'train indent'");
  add_specimen_options(options, request.reference.options);
}

void add_simulate(CommandLine& line) {
  auto [options, request] = line.add("simulate indent", "Simulate an indent by finite elements", api::simulate_indent,
                                     "Folder for curve.csv, profile.csv and the report");
  add_rig_options(options, request.rig);
  options.add_option("--voce", request.voce, "SIGMA0 R0 R_INF B, the first three in MPa")->expected(4);
  options.add_option("--flow-curve", request.flow_curve, "A result JSON, or a CSV of plastic strain and stress [MPa]");
  options.add_option("--refine", request.refinement, "Divide every element and step by this")->check(CLI::Range(1, 4));
  options.add_flag("--lab", request.lab, "Also write lab-curve.csv and lab-profile.csv, with a lab's errors");
  options.add_flag("--images", request.images, "Also render height-map.sdf, colour-map.png and photo.png");
}

void add_train(CommandLine& line) {
  auto [options, request] = line.add("train indent", "Train a model for a rig; start it again to resume",
                                     api::train_indent, "The model file", true);
  add_rig_options(options, request.rig);
  options.add_option("--method", request.method, "Train only for paper or for bayes");
  options.add_option("--runs", request.runs, "Solver runs for each method (default: 2000)")
      ->check(CLI::Range(60, 200'000));
  options.add_option("--extra-tests", request.extra_tests, "More unseen runs for the paper's errors")
      ->check(CLI::Range(0, 100'000));
  options.add_flag("--clean", request.clean, "Train the paper's networks without measurement errors");
  options.add_flag("--general", request.general, "Train a surrogate for every rig with this tip shape");
  options.add_flag("--keep-runs", request.keep_runs, "Keep MODEL.runs, so that a later training reuses the runs");
  options.add_option("--labels", request.labels, "Train only the paper's image networks, on this table of images");
  options
      .add_option("--images", request.images, "Train only the paper's image networks, on this many rendered indents")
      ->check(CLI::Range(8, 5000));
  options.add_option("--clusters", request.clusters, "Of an image's pixels (default: 5); 0 chooses by the silhouette");
}

}  // namespace

void add_indent_commands(CommandLine& line) {
  add_indent(line);
  add_calibrate(line);
  add_simulate(line);
  add_train(line);
}

}  // namespace sheetlab::cli
