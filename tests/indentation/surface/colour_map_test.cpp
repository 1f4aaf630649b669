#include "indentation/surface/colour_map.hpp"

#include "indentation/photo/pixels.hpp"
#include "indentation/render/colour_map.hpp"
#include "indentation/render/height_map.hpp"
#include "indentation/render/photo.hpp"
#include "indentation/surface/map_profile.hpp"
#include "indentation/surface/palettes.hpp"
#include "indentation/surface/profile_error.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation {
namespace {
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const ColourScale scale{.low_um = -36.0, .high_um = 10.0, .pixel_um = 3.0};

measurement::Image picture(const std::string& palette, bool with_bar, double low_um = scale.low_um) {
  Random random(1);
  const auto map = render_height_map(AnalyticIndent{}.profile(), random, {.pitch_um = 3.0, .hole_share = 0.0});
  return render_colour_map(map, low_um, scale.high_um, palette, with_bar);
}

TEST(ColourMap, RecognisesEveryPalette) {
  for (const std::string& palette : palette_names()) {
    const ColourMapReading reading = heights_of(picture(palette, false), scale);
    EXPECT_EQ(reading.palette, palette);
    EXPECT_THAT(reading.warnings, ::testing::Contains(HasSubstr("no colour bar")));
    EXPECT_LT(rms_error_um(profile_of(reading.map), {}), 0.05) << palette;
  }
}

TEST(ColourMap, PrefersTheBarInTheImage) {
  for (const char* palette : {"jet_r", "viridis", "hot", "grey_r", "rainbow"}) {
    const cv::Mat3b upright = colour_pixels(picture(palette, true));
    cv::Mat3b lying;
    cv::rotate(upright, lying, cv::ROTATE_90_CLOCKWISE);
    for (const cv::Mat3b& pixels : {upright, lying}) {
      const ColourMapReading reading = heights_of(image_of(pixels), scale);
      EXPECT_EQ(reading.palette, "colour bar") << palette;
      EXPECT_EQ(reading.map.height_um.size(), 300 * 280) << palette;
      EXPECT_LT(rms_error_um(profile_of(reading.map), {}), 0.1) << palette;
    }
  }
}

TEST(ColourMap, LeavesOutHeightsBeyondTheScale) {
  const auto reading = heights_of(picture("jet", false, -27.0), {-27.0, scale.high_um, scale.pixel_um, "jet"});
  EXPECT_THAT(reading.warnings, ElementsAre(HasSubstr("beyond -27 um")));
  EXPECT_LT(rms_error_um(profile_of(reading.map), {}), 0.05);
}

TEST(ColourMap, RefusesShadingAndPhotos) {
  cv::Mat3b shaded = colour_pixels(picture("jet", false));
  shaded.colRange(100, 300) *= 0.7;
  EXPECT_THAT(testing::error_of<Refusal>([&] { static_cast<void>(heights_of(image_of(shaded), scale)); }),
              HasSubstr("without shading"));
  Random random(2);
  const auto photo = render_photo(AnalyticIndent{}.profile(), random).image;
  EXPECT_NE(testing::error_of<Refusal>([&] { static_cast<void>(profile_of(heights_of(photo, scale).map)); }),
            "no error");
  EXPECT_THAT(testing::error_of([&] { static_cast<void>(heights_of(photo, {})); }), HasSubstr("needs its scale"));
}

}  // namespace
}  // namespace sheetlab::indentation
