#include <numbers>

#include "indentation/paper/image_clusters.hpp"
#include "indentation/photo/indent_photo.hpp"
#include "indentation/photo/pixels.hpp"
#include "indentation/render/analytic_indent.hpp"
#include "indentation/render/height_map.hpp"
#include "indentation/surface/map_profile.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation {
namespace {

using ::testing::HasSubstr;

/// Five greys in rings 40 um wide, darkest in the middle.
IndentView target(double pixel_um, int columns, int rows) {
  cv::Mat1b pixels(rows, columns, 250);
  const cv::Point centre(columns / 2 + 9, rows / 2 - 5);
  pixels.forEach([&](unsigned char& grey, const int* at) {
    const int ring = 1 + static_cast<int>(std::hypot(at[1] - centre.x, at[0] - centre.y) * pixel_um / 40.0);
    grey = ring <= 4 ? 50 * ring - 10 : grey;
  });
  return view_of(image_of(pixels), {.x_px = 1.0 * centre.x, .y_px = 1.0 * centre.y, .diameter_px = 240.0 / pixel_um},
                 pixel_um);
}

TEST(ImageClusters, CountAPhotosGreysFromLightToDarkAtAnyMagnification) {
  constexpr double disc = std::numbers::pi * 40.0 * 40.0 / (500.0 * 500.0);
  const std::array expected{1.0 - 16.0 * disc, 7.0 * disc, 5.0 * disc, 3.0 * disc, disc};
  // The second photo lacks a strip of the frame.
  for (const IndentView& view : {target(1.0, 800, 700), target(0.5, 1200, 800)}) {
    const FramedImage image = framed(view, {.width_um = 500.0});
    EXPECT_EQ(image.values.size(), 200 * 200);
    const ImageClusters clusters = cluster_image(image, 5);
    for (int i = 0; i < 5; ++i) {
      // Half a pixel along the outer ring, whose radius is 64 of 200 pixels.
      EXPECT_NEAR(clusters.features[i], expected[i], std::numbers::pi * 64.0 / (200.0 * 200.0)) << i;
    }
    EXPECT_GT(clusters.silhouette, cluster_image(image, 3).silhouette);
  }
  EXPECT_THAT(testing::error_of<Refusal>([] { (void)framed(target(1.0, 340, 340), {.width_um = 500.0}); }),
              HasSubstr("too little"));
}

TEST(ImageClusters, SortAScansColoursFromDeepToHighAtAnyTiltAndPitch) {
  const AnalyticIndent indent;
  std::vector<ImageClusters> found;
  for (const double pitch_um : {2.0, 3.5}) {
    Random random(found.size());
    const auto map = render_height_map(indent.profile(), random, {.pitch_um = pitch_um, .most_tilt = 0.03});
    const IndentView view = view_of(map, profile_of(map), IndentView::Kind::colour_map);
    found.push_back(cluster_image(framed(view, {500.0, -32.0, 8.0}), 5));
  }
  ASSERT_EQ(found[0].features.size(), 15);
  EXPECT_LT((found[0].features - found[1].features).cwiseAbs().maxCoeff(), 0.04);
  EXPECT_GT(found[0].representatives.front(), 180.0);
  EXPECT_LT(found[0].representatives.back(), 60.0);
  EXPECT_TRUE(std::ranges::is_sorted(found[0].representatives, std::greater()));
}

TEST(Silhouette, MatchesASumByHand) {
  const Eigen::MatrixXd points = Eigen::Vector4d(0.0, 1.0, 4.0, 6.0);
  EXPECT_NEAR(mean_silhouette(points, {0, 0, 1, 1}), (4.0 / 5.0 + 3.0 / 4.0 + 1.5 / 3.5 + 3.5 / 5.5) / 4.0, 1e-12);
  EXPECT_EQ(mean_silhouette(points, {0, 0, 0, 0}), 0.0);
}

}  // namespace
}  // namespace sheetlab::indentation
