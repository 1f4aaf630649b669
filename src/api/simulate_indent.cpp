#include "api/simulate_indent.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/training/rendered_images.hpp"
#include "indentation/training/virtual_lab.hpp"
#include "io/csv_writer.hpp"
#include "io/flow_curve_file.hpp"
#include "io/height_map_file.hpp"
#include "io/image_file.hpp"
#include "io/rig_file.hpp"
#include "report/figures.hpp"

namespace sheetlab::api {
namespace {

material::FlowCurve flow_of(const SimulateIndentRequest& request, Inputs& inputs) {
  const auto& voce = request.voce;
  if (voce.size() != (request.flow_curve.empty() ? 4 : 0)) {
    throw InputError({.problem = "the material must be given once",
                      .cure = "use either --voce SIGMA0 R0 R_INF B or --flow-curve FILE"});
  }
  material::FlowCurve flow = voce.empty() ? io::read_flow_curve(inputs.read(request.flow_curve))
                                          : material::Voce{voce[0], voce[1], voce[2], voce[3]};
  flow.validate();
  return flow;
}

std::string report_html(const fem::Branch& curve, const fem::IndentSummary& run, const report::TextTable& table) {
  report::Page page("Simulated indent");
  page.add_table(table);
  page.add_chart({"Force-depth curve", "depth [um]", "force [N]", {{.x = curve.depth_um, .y = curve.force_n}}});
  const auto near = std::ranges::upper_bound(run.radius_um, 4.0 * run.contact_radius_um) - run.radius_um.begin();
  page.add_chart({"Unloaded surface",
                  "radius [um]",
                  "height [um]",
                  {{.x = {run.radius_um.begin(), run.radius_um.begin() + near},
                    .y = {run.height_um.begin(), run.height_um.begin() + near}}}});
  return page.html();
}

/// Returns the options with which `indent` reads each image.
std::string add_images(const indentation::RenderedImages& images, std::vector<io::File>& files, Json& result) {
  const indentation::ColourScale& scale = images.colour_scale;
  files.push_back({"height-map.sdf", io::to_sdf(images.height_map)});
  files.push_back({"colour-map.png", io::to_png(images.colour_map)});
  files.push_back({"photo.png", io::to_png(images.photo.image)});
  result["images"] = {
      {"colour_map", {{"pixel_size_um", scale.pixel_um}, {"colour_range_um", {scale.low_um, scale.high_um}}}},
      {"photo", {{"pixel_size_um", images.photo.pixel_um}}}};
  return fmt::format(
      "Read the rendered images with:\n  --height-map height-map.sdf\n"
      "  --colour-map colour-map.png --pixel-size {} --colour-range {} {}\n  --photo photo.png --pixel-size {}\n",
      scale.pixel_um, scale.low_um, scale.high_um, images.photo.pixel_um);
}

}  // namespace

Outcome simulate_indent(const SimulateIndentRequest& request) {
  if (request.images && !request.common.wants_files()) {
    throw InputError({.problem = "the images need a folder", .cure = "add -o DIR"});
  }
  Inputs inputs;
  const measurement::Rig rig = load_rig(request.rig, inputs, false);
  fem::IndentJob job = indentation::job_for(rig, flow_of(request, inputs));
  job.refinement = request.refinement;
  const fem::IndentSummary run = indentation::solve_or_refuse(job);

  fem::Branch curve = run.loading;
  curve.depth_um.insert(curve.depth_um.end(), run.unloading.depth_um.begin() + 1, run.unloading.depth_um.end());
  curve.force_n.insert(curve.force_n.end(), run.unloading.force_n.begin() + 1, run.unloading.force_n.end());
  const indentation::Figures figures{
      {"peak_force_n", run.peak_force_n()},
      {"peak_depth_um", run.peak_depth_um()},
      {"residual_depth_um", -run.height_um.front()},
      {"pile_up_um", std::ranges::max(run.height_um)},
      {"diameter_um", 2.0 * indentation::shape_of({run.radius_um, run.height_um}).dark_radius_um},
      {"ripple_fitted_out_percent", 100.0 * run.ripple},
      {"elements", run.elements},
      {"iterations", run.iterations}};
  const report::TextTable table = report::figures_table("simulated indent", figures);
  std::vector<io::File> files{
      {"curve.csv", io::to_csv({{"depth [um]", curve.depth_um}, {"force [N]", curve.force_n}})},
      {"profile.csv", io::to_csv({{"radius [um]", run.radius_um}, {"height [um]", run.height_um}})},
      {"report.html", report_html(curve, run, table)}};
  Random random(request.common.seed);
  if (request.lab) {
    const indentation::LabErrors errors{.compliance_nm_per_n = rig.compliance_nm_per_n};
    const measurement::Curve measured = indentation::measure_curve(run, errors, random);
    const measurement::Trace trace = indentation::measure_trace(run, errors, random);
    files.push_back({"lab-curve.csv", io::to_csv({{"time [s]", measured.time_s},
                                                  {"force [N]", measured.force_n},
                                                  {"depth [um]", measured.depth_um}})});
    files.push_back({"lab-profile.csv", io::to_csv({{"x [um]", trace.x_um}, {"z [um]", trace.height_um}})});
  }
  Json result{{"schema", "sheetlab.indent-simulation/1"}};
  result.update(report::figures_json(figures));
  result["options"] = {{"rig", io::to_toml(rig)}, {"voce", request.voce}, {"refinement", request.refinement}};
  std::string summary = report::to_text(table);
  if (request.images) {
    Random camera(request.common.seed, 1);
    summary += add_images(indentation::render_images(run, camera), files, result);
  }
  return deliver(
      result, summary, [&] { return std::move(files); }, request.common, inputs);
}

}  // namespace sheetlab::api
