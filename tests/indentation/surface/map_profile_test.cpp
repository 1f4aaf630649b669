#include "indentation/surface/map_profile.hpp"

#include "core/series.hpp"
#include "indentation/render/height_map.hpp"
#include "indentation/surface/profile_error.hpp"
#include "indentation/surface/trace_profile.hpp"
#include "io/height_map_file.hpp"
#include "io/trace_file.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation {
namespace {
using measurement::HeightMap;
using measurement::Profile;
using ::testing::HasSubstr;

std::string refusal_of(const HeightMap& map) {
  return testing::error_of<Refusal>([&] { static_cast<void>(profile_of(map)); });
}

/// A clean map 900 um square of the height that `surface` gives for x and y.
HeightMap map_of(const std::function<double(double, double)>& surface) {
  HeightMap map{.source = "m.sdf", .columns = 180, .rows = 300, .pitch_x_um = 5.0, .pitch_y_um = 3.0};
  for (int row = 0; row < map.rows; ++row) {
    for (int column = 0; column < map.columns; ++column) {
      map.height_um.push_back(static_cast<float>(surface(column * map.pitch_x_um, row * map.pitch_y_um)));
    }
  }
  return map;
}

double indent_at(double x_um, double y_um) { return AnalyticIndent{}.height_um(std::hypot(x_um, y_um)); }

TEST(MapProfile, RecoversTheShapeAtAnyScaleDespiteTiltSpikesAndHoles) {
  for (int seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const AnalyticIndent indent{random.log_uniform(5, 2500), random.uniform(0.15, 1.0), random.uniform(-0.1, 0.25)};
    const double noise_um = 3e-3 * indent.cap_depth_um();
    const Profile profile = profile_of(render_height_map(
        indent.profile(), random,
        {.most_tilt = 0.05, .noise_um = noise_um, .waviness_um = 0.0, .spike_share = 0.01, .hole_share = 0.6}));
    EXPECT_LT(rms_error_um(profile, indent), 0.25 * noise_um);
    EXPECT_LT(profile.pile_up_scatter_um, 0.25 * noise_um);
  }
}

TEST(MapProfile, StatesItsNoise) {
  Random random(3);
  const AnalyticIndent indent;
  const Profile profile =
      profile_of(render_height_map(indent.profile(), random, {.noise_um = 0.5, .waviness_um = 0.0}));
  std::vector<double> scores;
  for (std::size_t i = 0; i < profile.radius_um.size(); ++i) {
    scores.push_back((profile.height_um[i] - indent.height_um(profile.radius_um[i])) / profile.noise_um[i]);
  }
  EXPECT_NEAR(standard_deviation(scores), 1.0, 0.15);
}

TEST(MapProfile, MeasuresHowThePileUpDiffersByDirection) {
  Random random(4);
  const AnalyticIndent indent;
  const Profile profile = profile_of(render_height_map(indent.profile(), random, {.anisotropy = 0.2}));
  const double expected_um = 0.2 * indent.height_um(1.1 * indent.rim_radius_um) / std::sqrt(2.0);
  EXPECT_NEAR(profile.pile_up_scatter_um, expected_um, 0.2 * expected_um);
}

TEST(MapProfile, CopesWithALostWallANearBorderAndANeighbour) {
  const auto lost_wall = [](double x, double y) {
    const double r = std::hypot(x - 430, y - 470);
    return r > 55 && r < 112 ? NAN : indent_at(r, 0);
  };
  EXPECT_LT(rms_error_um(profile_of(map_of(lost_wall)), {}), 0.03);
  const auto near_border = [](double x, double y) { return indent_at(x - 170, y - 200) + 0.02 * x; };
  EXPECT_LT(rms_error_um(profile_of(map_of(near_border)), {}), 0.03);
  const auto with_neighbour = [](double x, double y) {
    return indent_at(x - 300, y - 450) + indent_at(x - 930, y - 450);
  };
  EXPECT_LT(rms_error_um(profile_of(map_of(with_neighbour)), {}), 0.15);
}

TEST(MapProfile, RefusesWhatIsNotOneWholeRoundIndent) {
  Random random(5);
  EXPECT_NE(refusal_of(map_of([&](double x, double) { return 0.01 * x + random.normal(); })), "no error");
  EXPECT_THAT(refusal_of(map_of([](double, double) { return 1.0; })), HasSubstr("m.sdf: no indent"));
  EXPECT_THAT(refusal_of(map_of([](double x, double y) { return indent_at(x - 40, y - 450); })),
              HasSubstr("no whole indent"));
  EXPECT_THAT(refusal_of(map_of([](double x, double y) { return indent_at(x - 450, (y - 450) * 1.3); })),
              HasSubstr("not round"));
  EXPECT_THAT(
      refusal_of(map_of([](double x, double y) { return indent_at(x - 200, y - 200) + indent_at(x - 700, y - 700); })),
      HasSubstr("several hollows"));
  EXPECT_NE(refusal_of(map_of([](double x, double y) { return -indent_at(x - 450, y - 450); })), "no error");
}

TEST(MapProfile, RefusesRealScansWithoutAnIndent) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const char* name : {"al3d-1.al3d", "x3p-2.x3p", "sdf-1.sdf", "sample-land.x3p", "pyramid.x3p"}) {
    const auto file = io::read_file(testing::reference_data() / "real/height-maps" / name);
    EXPECT_NE(refusal_of(io::read_height_map(file)), "no error") << name;
  }
}

TEST(MapProfile, AgreesWithTheTraceOfTheSameIndent) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const auto& lab : std::filesystem::directory_iterator(testing::reference_data() / "indentation/lab")) {
    const Profile traced = profile_of(io::read_trace(io::read_file(lab.path() / "profile.csv")));
    const Profile scanned = profile_of(io::read_height_map(io::read_file(lab.path() / "height-map.sdf")));
    std::vector<double> differences_um;
    for (std::size_t i = 0; traced.radius_um[i] < 400.0; ++i) {
      differences_um.push_back(traced.height_um[i] -
                               interpolate(scanned.radius_um, scanned.height_um, traced.radius_um[i]));
    }
    // Each has its own gain error of 0.3 %, on a shape whose heights spread by 12 um.
    EXPECT_LT(standard_deviation(differences_um), 0.15) << lab.path();
    EXPECT_LT(scanned.pile_up_scatter_um, 0.05) << lab.path();
  }
}

}  // namespace
}  // namespace sheetlab::indentation
