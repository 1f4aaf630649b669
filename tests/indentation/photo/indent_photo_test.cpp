#include "indentation/photo/indent_photo.hpp"

#include <nlohmann/json.hpp>

#include "indentation/photo/pixels.hpp"
#include "indentation/render/analytic_indent.hpp"
#include "indentation/render/photo.hpp"
#include "io/image_file.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation {
namespace {
using measurement::Image;
using ::testing::HasSubstr;

RenderedPhoto photo_of(int seed, const PhotoStyle& style) {
  Random random(seed);
  const AnalyticIndent indent{115.0, random.uniform(0.45, 1.0), random.uniform(-0.05, 0.25)};
  return render_photo(indent.profile(), random, style);
}

std::string refusal_of(const cv::Mat& pixels) {
  return testing::error_of<Refusal>([&] { static_cast<void>(measure_indent(image_of(pixels))); });
}

TEST(IndentPhoto, MeasuresTheDiameterThroughEveryTrouble) {
  int seed = 0;
  for (const PhotoStyle& style : std::vector<PhotoStyle>{{},
                                                         {.scale_bar = true},
                                                         {.bright_spot = true},
                                                         {.ring_light = true},
                                                         {.dark_field = true},
                                                         {.pixel_um = 0.53, .ring_light = true},
                                                         {.pixel_um = 4.0},
                                                         {.columns = 200, .rows = 200}}) {
    for (int repeat = 0; repeat < 6; ++repeat) {
      SCOPED_TRACE(++seed);
      const RenderedPhoto photo = photo_of(seed, style);
      const PhotoIndent indent = measure_indent(photo.image);
      EXPECT_NEAR(indent.diameter_px / photo.diameter_px, 1.0, 0.02);
      EXPECT_NEAR(indent.diameter_px, photo.diameter_px, 4.0 * indent.uncertainty_px);
      EXPECT_LT(std::hypot(indent.x_px - photo.x_px, indent.y_px - photo.y_px), 0.5);
      EXPECT_EQ(indent.is_bright, style.dark_field);
    }
  }
}

TEST(IndentPhoto, RefusesASurfaceWithoutAnIndent) {
  for (int seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const auto flat = AnalyticIndent{.rim_slope = 0.001}.profile();
    const Image image = render_photo(flat, random, {.scale_bar = true, .dark_field = seed % 3 == 0}).image;
    EXPECT_THAT(refusal_of(colour_pixels(image)), HasSubstr("no whole round indent")) << seed;
  }
  EXPECT_THAT(refusal_of(cv::Mat1b(100, 100, 128)), HasSubstr("no whole round indent"));
}

TEST(IndentPhoto, NeverTakesAReflectionForAnIndentThatIsCutOff) {
  for (int seed = 0; seed < 24; ++seed) {
    const RenderedPhoto photo = photo_of(seed, {.bright_spot = seed % 3 == 1, .ring_light = seed % 3 == 2});
    const int left = static_cast<int>(photo.x_px - photo.diameter_px * (0.47 - 0.025 * seed));
    EXPECT_NE(refusal_of(colour_pixels(photo.image).colRange(left, 640)), "no error") << seed;
    const int half = static_cast<int>(0.4 * photo.diameter_px);
    const cv::Rect within(static_cast<int>(photo.x_px) - half, static_cast<int>(photo.y_px) - half, 2 * half, 2 * half);
    EXPECT_NE(refusal_of(colour_pixels(photo.image)(within)), "no error") << seed;
  }
}

TEST(IndentPhoto, RefusesTwoIndentsButNotANeighbourAtTheBorder) {
  const RenderedPhoto photo = photo_of(1, {.columns = 300, .rows = 300, .pixel_um = 1.6, .uneven_light = false});
  const cv::Mat3b two = cv::repeat(colour_pixels(photo.image), 1, 2);
  EXPECT_THAT(refusal_of(two), HasSubstr("several indents"));
  EXPECT_NEAR(measure_indent(image_of(two.colRange(0, 460))).diameter_px / photo.diameter_px, 1.0, 0.02);
}

TEST(IndentPhoto, NeverTakesTheFieldOfViewForTheIndent) {
  const RenderedPhoto photo = photo_of(2, {.pixel_um = 1.3});
  const auto framed = [&](double radius) {
    cv::Mat3b pixels = colour_pixels(photo.image);
    for (auto pixel = pixels.begin(); pixel != pixels.end(); ++pixel) {
      *pixel = cv::norm(pixel.pos() - cv::Point(320, 240)) > radius ? cv::Vec3b(3, 3, 3) : *pixel;
    }
    return pixels;
  };
  EXPECT_NEAR(measure_indent(image_of(framed(300))).diameter_px / photo.diameter_px, 1.0, 0.02);
  EXPECT_THAT(refusal_of(framed(225)), HasSubstr("field of view"));
}

TEST(IndentPhoto, MeasuresAnotherRenderersPhotos) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const auto& lab : std::filesystem::directory_iterator(testing::reference_data() / "indentation/lab")) {
    const auto truth = nlohmann::json::parse(io::read_file(lab.path() / "truth.json").bytes);
    const PhotoIndent indent = measure_indent(io::read_image(io::read_file(lab.path() / "photo.png")));
    const double diameter_um = indent.diameter_px * truth["photo_pixel_um"].get<double>();
    EXPECT_NEAR(diameter_um / truth["photo_diameter_um"].get<double>(), 1.0, 0.02) << lab.path();
  }
}

}  // namespace
}  // namespace sheetlab::indentation
