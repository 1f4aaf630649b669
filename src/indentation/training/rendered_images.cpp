#include "indentation/training/rendered_images.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "indentation/bayes/flexible_law.hpp"
#include "indentation/photo/indent_photo.hpp"
#include "indentation/render/colour_map.hpp"
#include "indentation/render/height_map.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/surface/map_profile.hpp"
#include "indentation/training/run_store.hpp"

namespace sheetlab::indentation {
namespace {

/// To two digits, so that what a person types is exact.
double rounded(double value) { return std::stod(fmt::format("{:.2g}", value)); }

}  // namespace

RenderedImages render_images(const fem::IndentSummary& run, Random& random) {
  const measurement::Profile surface{.source = "rendered", .radius_um = run.radius_um, .height_um = run.height_um};
  const double depth_um = -run.height_um.front();
  if (!(depth_um > 0.05 * run.peak_depth_um())) {
    throw Refusal({.problem = "the test leaves no indent to show", .cure = "raise the force"});
  }
  const double radius_um = run.contact_radius_um;
  const double smallness = std::min(depth_um / 20.0, 1.0);
  ScanStyle scan;
  scan.pitch_um = rounded(radius_um * random.uniform(7.0, 9.0) / scan.columns);
  scan.noise_um = smallness * random.uniform(0.03, 0.2);
  scan.waviness_um = smallness * random.uniform(0.01, 0.04);
  RenderedImages images{.height_map = render_height_map(surface, random, scan)};

  const double tilt_um = scan.most_tilt * scan.pitch_um * scan.columns;
  ColourScale& scale = images.colour_scale;
  scale = {rounded(-random.uniform(1.1, 1.3) * depth_um - tilt_um),
           rounded(random.uniform(1.1, 1.5) * std::ranges::max(run.height_um) + tilt_um), scan.pitch_um};
  images.colour_map = render_colour_map(images.height_map, scale.low_um, scale.high_um, "jet", true);

  PhotoStyle camera;
  camera.pixel_um = rounded(2.0 * radius_um / (camera.rows * random.uniform(0.28, 0.42)));
  images.photo = render_photo(surface, random, camera);
  return images;
}

std::vector<LabelledView> render_training_views(const measurement::Rig& rig, const TrainingOptions& options) {
  std::vector<LabelledView> views(2 * options.runs);
  std::vector<fem::IndentJob> jobs;
  for (int i = 0; i < options.runs; ++i) {
    Random random(options.seed, i);
    const material::Voce voce = draw_voce(rig.prior.value_or(measurement::VocePrior{}), random);
    views[2 * i].material = views[2 * i + 1].material = voce;
    jobs.push_back(draw_job(rig, voce, random));
  }
  const std::vector<fem::IndentSummary> runs = solve_all(jobs, options.store);
  Progress progress("Rendering", runs.size());
  parallel_for(runs.size(), [&](std::size_t i) {
    Random random(options.seed + 1, i);
    try {
      if (runs[i].converged()) {
        const RenderedImages images = render_images(runs[i], random);
        const measurement::HeightMap map = heights_of(images.colour_map, images.colour_scale).map;
        views[2 * i].view = view_of(map, profile_of(map), IndentView::Kind::colour_map);
        views[2 * i + 1].view = view_of(images.photo.image, measure_indent(images.photo.image), images.photo.pixel_um);
      }
    } catch (const Refusal&) {
      // A lab's image like this one would be refused too.
    }
    progress.advance();
  });
  std::erase_if(views, [](const LabelledView& image) { return image.view.values.empty(); });
  if (std::ssize(views) <= options.runs) {
    throw Refusal(
        {.problem = fmt::format("only {} of {} rendered images show a usable indent", views.size(), 2 * options.runs),
         .cure = "choose a force that leaves a clear indent and does not bury the ball"});
  }
  return views;
}

}  // namespace sheetlab::indentation
