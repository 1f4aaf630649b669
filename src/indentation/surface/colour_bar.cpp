#include "indentation/surface/colour_bar.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace sheetlab::indentation {
namespace {

// Distances between colours, in steps of 8 bits.
constexpr double alike = 8.0;
constexpr double jump = 40.0;
constexpr int half_width = 2;

double distance(const cv::Vec3b& a, const cv::Vec3b& b) { return cv::norm(cv::Vec3d(a) - cv::Vec3d(b)); }

/// Whether the colour moves on in every part of the strip and never comes back, which a tilted surface's does not.
bool is_colour_scale(const cv::Mat3b& line) {
  constexpr int parts = 16;
  const auto colour = [&](int part) { return line(0, part * (line.cols - 1) / parts); };
  double length = 0.0;
  for (int part = 1; part <= parts; ++part) {
    length += distance(colour(part - 1), colour(part));
    for (int earlier = 0; earlier < part; ++earlier) {
      if (distance(colour(earlier), colour(part)) < alike) {
        return false;
      }
    }
  }
  return length > 250.0;
}

/// A bar that ends in the colour of the page runs on into it.
cv::Range without_constant_ends(const cv::Mat3b& row, cv::Range span) {
  const int longest_step = 2 + span.size() / 100;
  const auto constant_from = [&](int first, int way) {
    int count = 0;
    while (count + 1 < span.size() && row(0, first + way * (count + 1)) == row(0, first)) {
      ++count;
    }
    return count > longest_step ? count : 0;
  };
  span.start += constant_from(span.start, 1);
  span.end -= constant_from(span.end - 1, -1);
  return span;
}

/// The longest stretch of the row that has no jump along it, and the same colours just above and below.
cv::Range longest_even_stretch(const cv::Mat3b& pixels, int y) {
  cv::Range longest(0, 0);
  for (int x = 0, start = 0; x < pixels.cols; ++x) {
    if (distance(pixels(y - half_width, x), pixels(y + half_width, x)) > 2.0 * alike) {
      start = x + 1;
    } else if (x > start && distance(pixels(y, x - 1), pixels(y, x)) > jump) {
      start = x;
    }
    longest = x + 1 - start > longest.size() ? cv::Range(start, x + 1) : longest;
  }
  return without_constant_ends(pixels.row(y), longest);
}

/// The longest bar that runs along the rows.
cv::Rect find_lying_bar(const cv::Mat3b& pixels) {
  cv::Rect best;
  for (int y = half_width; y < pixels.rows - half_width; ++y) {
    const cv::Range span = longest_even_stretch(pixels, y);
    if (span.size() <= std::max({best.width, pixels.cols / 5, 48}) || !is_colour_scale(pixels.row(y).colRange(span))) {
      continue;
    }
    const auto difference = [&](int other) {
      return other < 0 || other >= pixels.rows
                 ? 255.0
                 : cv::norm(pixels.row(y).colRange(span), pixels.row(other).colRange(span), cv::NORM_L1) / span.size();
    };
    int top = y;
    int bottom = y;
    while (difference(top - 1) < 2.0 * alike) {
      --top;
    }
    while (difference(bottom + 1) < 2.0 * alike) {
      ++bottom;
    }
    if (bottom - top < span.size() / 4 && std::min(difference(top - 3), difference(bottom + 3)) > jump) {
      best = cv::Rect(span.start, top, span.size(), bottom - top + 1);
    }
  }
  return best;
}

Palette colours_along(const cv::Mat3b& pixels, const cv::Rect& bar) {
  const cv::Mat3b middle = pixels(bar).row(bar.height / 2);
  return {middle.begin(), middle.end()};
}

}  // namespace

std::optional<ColourBar> find_colour_bar(const cv::Mat3b& pixels) {
  // The median takes tick marks and frames out, and leaves a steady change as it is.
  cv::Mat3b plain;
  cv::medianBlur(pixels, plain, 5);
  cv::Mat3b turned;
  cv::rotate(plain, turned, cv::ROTATE_90_CLOCKWISE);
  const cv::Rect lying = find_lying_bar(plain);
  const cv::Rect upright = find_lying_bar(turned);
  if (upright.width > lying.width) {
    return ColourBar{{upright.y, pixels.rows - upright.br().x, upright.height, upright.width},
                     colours_along(turned, upright)};
  }
  return lying.empty() ? std::nullopt : std::optional(ColourBar{lying, colours_along(plain, lying)});
}

}  // namespace sheetlab::indentation
