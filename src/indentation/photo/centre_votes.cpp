#include "indentation/photo/centre_votes.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/series.hpp"

namespace sheetlab::indentation {
namespace {

constexpr int peaks_a_scale = 5;

/// Each of the strongest edge pixels votes along its normal (Kimme, Ballard and Sklansky 1975).
cv::Mat1f votes_of(const cv::Mat1f& picture) {
  cv::Mat1f smooth;
  cv::GaussianBlur(picture, smooth, {}, 1.5);
  cv::log(smooth + 0.15, smooth);
  cv::Mat1f slope_x;
  cv::Mat1f slope_y;
  cv::Mat1f slope;
  cv::Scharr(smooth, slope_x, CV_32F, 1, 0);
  cv::Scharr(smooth, slope_y, CV_32F, 0, 1);
  cv::magnitude(slope_x, slope_y, slope);
  const auto least = static_cast<float>(std::max(quantile({slope.begin(), slope.end()}, 0.85), 1e-3));
  const cv::Rect2f frame(0, 0, static_cast<float>(picture.cols), static_cast<float>(picture.rows));
  cv::Mat1f votes(picture.size(), 0.0F);
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      if (slope(y, x) < least) {
        continue;
      }
      // The cap keeps a few glaring edges, such as a scale bar's, from outvoting a long faint one.
      const float weight = std::min(slope(y, x) / least, 3.0F);
      const cv::Point2f normal(slope_x(y, x) / slope(y, x), slope_y(y, x) / slope(y, x));
      for (const cv::Point2f step : {normal, -normal}) {
        for (cv::Point2f at = cv::Point2f(x + 0.5F, y + 0.5F) + 3 * step; frame.contains(at); at += step) {
          votes(static_cast<int>(at.y), static_cast<int>(at.x)) += weight;
        }
      }
    }
  }
  // Grinding marks and straight edges leave broad ridges, and a circle a sharp peak.
  cv::Mat1f broad;
  cv::GaussianBlur(votes, votes, {}, 1.5);
  cv::blur(votes, broad, {21, 21});
  return votes - broad;
}

}  // namespace

cv::Mat1f shrunk(const cv::Mat1f& picture, int side) {
  const double scale = std::min(1.0, static_cast<double>(side) / std::max(picture.cols, picture.rows));
  const auto scaled = [&](int length) { return std::max(static_cast<int>(std::lround(scale * length)), 2); };
  cv::Mat1f small;
  cv::resize(picture, small, {scaled(picture.cols), scaled(picture.rows)}, 0.0, 0.0, cv::INTER_AREA);
  return small;
}

cv::Point2d rescaled(cv::Point2d place, const cv::Mat& from, const cv::Mat& to) {
  return {(place.x + 0.5) * to.cols / from.cols - 0.5, (place.y + 0.5) * to.rows / from.rows - 0.5};
}

std::vector<cv::Point2d> likely_centres(const cv::Mat1f& picture) {
  std::vector<cv::Point2d> centres;
  // The coarse scale sees a large circle through a rough texture, the fine one a small circle.
  for (const int side : {100, 280}) {
    const cv::Mat1f small = shrunk(picture, side);
    cv::Mat1f votes = votes_of(small);
    for (int i = 0; i < peaks_a_scale; ++i) {
      cv::Point peak;
      cv::minMaxLoc(votes, nullptr, nullptr, nullptr, &peak);
      cv::circle(votes, peak, 5, 0.0, cv::FILLED);
      centres.push_back(rescaled(peak, small, picture));
    }
  }
  return centres;
}

}  // namespace sheetlab::indentation
