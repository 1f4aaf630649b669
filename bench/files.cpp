// Speed and accuracy of reading files and measuring indents. All inputs are simulated.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <functional>
#include <limits>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/series.hpp"
#include "indentation/photo/indent_photo.hpp"
#include "indentation/photo/pixels.hpp"
#include "indentation/render/analytic_indent.hpp"
#include "indentation/render/height_map.hpp"
#include "indentation/render/photo.hpp"
#include "indentation/surface/map_profile.hpp"
#include "indentation/surface/trace_profile.hpp"
#include "io/height_map_file.hpp"
#include "io/table.hpp"

namespace sheetlab::indentation {
namespace {

constexpr int photos_a_trouble = 200;

double least_cpu_s(const std::function<void()>& job, int repeats = 3) {
  double least = std::numeric_limits<double>::infinity();
  for (int i = 0; i < repeats; ++i) {
    const std::clock_t start = std::clock();
    job();
    least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

void time_table(Random& random) {
  io::File file{"stage.csv", "id,x,y,z,major_strain,minor_strain\n"};
  for (int id = 0; id < 6400; ++id) {
    file.bytes += fmt::format("{},{:.4f},{:.4f},{:.4f},{:.5f},{:.5f}\n", id, random.normal(0, 10), random.normal(0, 10),
                              random.uniform(20, 30), random.uniform(0, 0.5), random.normal(0, 0.1));
  }
  const io::TableFormat format{.is_header = [](const io::Table& table) { return table.has("id"); }};
  const double seconds = least_cpu_s([&] { static_cast<void>(io::read_table(file, format)); }, 50);
  fmt::print("| table of 6400 x 6 numbers | {:.0f} MB/s |\n", static_cast<double>(file.bytes.size()) / 1e6 / seconds);
}

void time_trace(Random& random) {
  measurement::Trace trace{.x_um = linspace(0.0, 900.0, 600)};
  for (const double x_um : trace.x_um) {
    trace.height_um.push_back(AnalyticIndent{}.height_um(std::abs(x_um - 430.0)) + 0.005 * x_um +
                              random.normal(0, 0.03));
  }
  fmt::print("| trace of 600 points to a profile | {:.2f} ms |\n",
             1e3 * least_cpu_s([&] { static_cast<void>(profile_of(trace)); }, 50));
}

void time_large_map(Random& random) {
  const io::File file{
      "large.sdf", io::to_sdf(render_height_map(AnalyticIndent{}.profile(), random, {.columns = 4000, .rows = 4000}))};
  measurement::HeightMap map;
  fmt::print("| ASCII SDF of 4000 x 4000, read | {:.2f} s |\n", least_cpu_s([&] { map = io::read_height_map(file); }));
  fmt::print("| the same, to a profile | {:.2f} s |\n", least_cpu_s([&] { static_cast<void>(profile_of(map)); }));
}

void time_photo(Random& random) {
  const auto image = render_photo(AnalyticIndent{}.profile(), random).image;
  fmt::print("| photo of 640 x 480, measured | {:.0f} ms |\n",
             1e3 * least_cpu_s([&] { static_cast<void>(measure_indent(image)); }));
}

enum class Scene { whole, no_indent, cut_off };

struct Trouble {
  const char* name;
  PhotoStyle style;
  Scene scene = Scene::whole;
};

/// The diameter's relative error; NaN for a refusal.
double photo_error(const Trouble& trouble, Random random) {
  const double rim_slope = trouble.scene == Scene::no_indent ? 0.001 : random.uniform(0.45, 1.0);
  RenderedPhoto photo =
      render_photo(AnalyticIndent{115.0, rim_slope, random.uniform(-0.05, 0.25)}.profile(), random, trouble.style);
  if (trouble.scene == Scene::cut_off) {
    const int left = static_cast<int>(photo.x_px + photo.diameter_px * random.uniform(-0.47, 0.2));
    photo.image = image_of(colour_pixels(photo.image).colRange(left, photo.image.columns));
  }
  try {
    return std::abs(measure_indent(photo.image).diameter_px / photo.diameter_px - 1.0);
  } catch (const Refusal&) {
    return NAN;
  }
}

void check_photos() {
  fmt::print("\n| {} photos with | within 2 % | refused | mean error | largest error |\n|---|---|---|---|---|\n",
             photos_a_trouble);
  std::uint64_t seed = 2000;
  for (const Trouble& trouble : std::vector<Trouble>{
           {"grinding marks, uneven light and dust", {}},
           {"those and a scale bar", {.scale_bar = true}},
           {"those and a bright spot", {.bright_spot = true}},
           {"those and a ring light", {.ring_light = true}},
           {"a ring light, the indent filling 90 %", {.pixel_um = 0.55, .scale_bar = true, .ring_light = true}},
           {"dark-field light", {.dark_field = true}},
           {"no indent", {.scale_bar = true}, Scene::no_indent},
           {"a ring-lit indent cut off", {.ring_light = true}, Scene::cut_off}}) {
    std::vector<double> errors(photos_a_trouble);
    ++seed;
    parallel_for(errors.size(), [&](std::size_t i) { errors[i] = photo_error(trouble, Random(seed, i)); });
    const auto refused = std::erase_if(errors, [](double error) { return std::isnan(error); });
    const auto good = std::ranges::count_if(errors, [](double error) { return error < 0.02; });
    fmt::print("| {} | {} | {} | {} |\n", trouble.name, good, refused,
               errors.empty() ? "- | -"
                              : fmt::format("{:.2f} % | {:.2f} %", 100 * mean(errors), 100 * std::ranges::max(errors)));
  }
}

}  // namespace
}  // namespace sheetlab::indentation

int main() {  // NOLINT(bugprone-exception-escape): an error should end a benchmark loudly.
  using namespace sheetlab::indentation;
  sheetlab::Random random(1);
  fmt::print("| job | CPU time |\n|---|---|\n");
  for (const auto time : {time_table, time_trace, time_large_map, time_photo}) {
    time(random);
  }
  check_photos();
}
