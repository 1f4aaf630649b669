#include "indentation/surface/trace_profile.hpp"

#include <cmath>

#include "core/random.hpp"
#include "core/series.hpp"
#include "indentation/surface/profile_error.hpp"
#include "io/trace_file.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation {
namespace {
using measurement::Profile;
using measurement::Trace;
using ::testing::HasSubstr;

/// From `first` to `last` rim radii about the axis.
Trace trace_of(const AnalyticIndent& indent, double first, double last, double noise_um, Random& random) {
  Trace trace{.source = "t.csv", .x_um = linspace(first * indent.rim_radius_um, last * indent.rim_radius_um, 600)};
  for (const double x_um : trace.x_um) {
    trace.height_um.push_back(indent.height_um(std::abs(x_um)) + random.normal(0.0, noise_um));
  }
  return trace;
}

std::string refusal_of(const Trace& trace) {
  return testing::error_of<Refusal>([&] { static_cast<void>(profile_of(trace)); });
}

TEST(TraceProfile, RecoversTheShapeAtAnyScaleDespiteTiltSpikesAndGaps) {
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const AnalyticIndent indent{random.log_uniform(5, 2500), random.uniform(0.1, 1.0), random.uniform(-0.1, 0.25)};
    const double noise_um = 1e-3 * indent.cap_depth_um();
    Trace trace = trace_of(indent, -random.uniform(1.6, 5), random.uniform(4, 5), noise_um, random);
    const double tilt = random.uniform(-0.03, 0.03);
    const double shift_um = random.uniform(-1e4, 1e4);
    for (std::size_t i = 0; i < trace.x_um.size(); ++i) {
      trace.height_um[i] += tilt * trace.x_um[i] + 7e4;
      trace.x_um[i] += shift_um;
    }
    for (int place = 0; place < 600; place += 100) {
      trace.height_um[place + random.index(30)] += random.uniform(-2, 2) * indent.cap_depth_um();
    }
    std::fill_n(trace.height_um.begin() + 50 + static_cast<int>(random.index(500)), 8, NAN);
    const Profile profile = profile_of(trace);
    EXPECT_LT(rms_error_um(profile, indent), 2.0 * noise_um);
    EXPECT_NEAR(profile.noise_um.back(), noise_um, 0.5 * noise_um);
    EXPECT_GT(profile.radius_um.size(), 280);
  }
}

TEST(TraceProfile, LeavesACleanUnevenSideAsItIs) {
  const AnalyticIndent indent;
  Trace trace;
  for (int i = 0; i < 90; ++i) {
    trace.x_um.push_back(i <= 50 ? 3.0 * i : 150.0 * std::pow(1.08, i - 50));
    trace.height_um.push_back(indent.height_um(trace.x_um.back()) + 5.0);
  }
  const Profile profile = profile_of(trace);
  EXPECT_EQ(profile.radius_um, trace.x_um);
  EXPECT_LT(rms_error_um(profile, indent), 1e-6);
}

TEST(TraceProfile, TakesOneSideOfADeepRockwellIndent) {
  const auto tip_um = [](double r) {
    return r < 100 ? 200 - std::sqrt(200 * 200 - r * r) : 26.795 + (r - 100) / std::sqrt(3.0);
  };
  Trace trace{.x_um = linspace(0, 2000, 200)};
  for (const double r_um : trace.x_um) {
    trace.height_um.push_back(std::min(tip_um(r_um) - tip_um(600), 0.0));
  }
  EXPECT_EQ(profile_of(trace).height_um, trace.height_um);
}

TEST(TraceProfile, UntiltsALongSide) {
  Random random(1);
  const AnalyticIndent indent;
  Trace trace = trace_of(indent, -9, 0, 0.03, random);
  for (std::size_t i = 0; i < trace.x_um.size(); ++i) {
    trace.height_um[i] += 0.005 * trace.x_um[i];
  }
  EXPECT_LT(rms_error_um(profile_of(trace), indent), 0.06);
}

TEST(TraceProfile, RefusesWhatIsNoWholeIndent) {
  Random random(2);
  const AnalyticIndent indent;
  EXPECT_THAT(refusal_of(trace_of(indent, 20, 30, 0.03, random)), HasSubstr("t.csv: no indent"));
  EXPECT_THAT(refusal_of(trace_of(indent, 2000, 3000, 0.0, random)), HasSubstr("no indent"));
  EXPECT_THAT(refusal_of(trace_of(indent, -1.2, 1.2, 0.03, random)), HasSubstr("too little surface"));
  EXPECT_THAT(refusal_of(trace_of(indent, 0, 0.9, 0.03, random)), ::testing::Ne("no error"));

  Trace upside_down = trace_of(indent, -4, 4, 0.03, random);
  std::ranges::transform(upside_down.height_um, upside_down.height_um.begin(), std::negate());
  EXPECT_THAT(refusal_of(upside_down), HasSubstr("heights that rise out of the specimen"));

  for (const double first : {-0.6, -0.25, 0.3}) {
    Trace partial = trace_of(indent, first, 4, 0.03, random);
    std::ranges::for_each(partial.x_um, [&](double& x_um) { x_um -= first * indent.rim_radius_um; });
    EXPECT_NE(refusal_of(partial), "no error") << first;
  }

  Trace two = trace_of(indent, -3, 9, 0.03, random);
  for (std::size_t i = 0; i < two.x_um.size(); ++i) {
    two.height_um[i] += indent.height_um(std::abs(two.x_um[i] - 6 * indent.rim_radius_um));
  }
  EXPECT_NE(refusal_of(two), "no error");
}

TEST(TraceProfile, RefusesRoughSurfaces) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Trace rough{.x_um = linspace(0, 900, 600)};
    double height_um = 0.0;
    while (rough.height_um.size() < rough.x_um.size()) {
      rough.height_um.push_back(height_um = 0.97 * height_um + random.normal(0.0, 0.1));
    }
    EXPECT_NE(refusal_of(rough), "no error") << seed;
  }
}

TEST(TraceProfile, TakesOtherSolversProfiles) {
  SKIP_WITHOUT_REFERENCE_DATA();
  const auto folder = testing::reference_data() / "indentation";
  for (const auto& lab : std::filesystem::directory_iterator(folder / "lab")) {
    const Profile profile = profile_of(io::read_trace(io::read_file(lab.path() / "profile.csv")));
    EXPECT_NEAR(profile.noise_um.front(), 0.026, 0.012) << lab.path();  // 0.03 um noise and some waviness, two sides.
  }
  for (const char* name : {"dp1000-base", "dp600-base", "s690-laser-weld"}) {
    const Trace trace = io::read_trace(io::read_file(folder / name / "profile.csv"));
    const Profile profile = profile_of(trace);
    EXPECT_EQ(profile.radius_um, trace.x_um);
    EXPECT_NEAR(profile.height_um.front(), trace.height_um.front(), 0.03);
  }
}

}  // namespace
}  // namespace sheetlab::indentation
