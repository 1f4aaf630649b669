#include "indentation/photo/sectors.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sheetlab::indentation {
namespace {

constexpr double sector_angle = 2.0 * std::numbers::pi / Sectors::count;
constexpr double brightness_floor = 0.15;  // Pictures are scaled to a mean of 1.

cv::Point2d unit_vector(double angle) { return {std::cos(angle), std::sin(angle)}; }

bool is_within(const cv::Mat1f& picture, cv::Point2d at) {
  return at.x >= 0.0 && at.y >= 0.0 && at.x < picture.cols - 1 && at.y < picture.rows - 1;
}

double bilinear(const cv::Mat1f& picture, cv::Point2d at) {
  const int x = static_cast<int>(at.x);
  const int y = static_cast<int>(at.y);
  const auto along = [&](const float* row) { return row[x] + (at.x - x) * (row[x + 1] - row[x]); };
  const double upper = along(picture[y]);
  return upper + (at.y - y) * (along(picture[y + 1]) - upper);
}

}  // namespace

Sectors::Sectors(const cv::Mat1f& picture, cv::Point2d centre, double first_radius, double last_radius, double step)
    : first_radius_(std::max(first_radius, 0.0)), step_(step), sums_(count, {0.0}) {
  std::vector<cv::Point2d> rays(std::clamp(static_cast<int>(last_radius * sector_angle / 3.0), 2, 6));
  const auto ray_count = static_cast<double>(rays.size());
  for (int sector = 0; sector < count; ++sector) {
    for (std::size_t i = 0; i < rays.size(); ++i) {
      rays[i] = unit_vector(sector_angle * (sector + (static_cast<double>(i) + 0.5) / ray_count - 0.5));
    }
    for (int i = 0; first_radius_ + i * step < last_radius; ++i) {
      const double radius = first_radius_ + (i + 0.5) * step;
      double sum = 0.0;
      for (const cv::Point2d& ray : rays) {
        sum += is_within(picture, centre + radius * ray) ? bilinear(picture, centre + radius * ray) : NAN;
      }
      if (std::isnan(sum)) {
        break;
      }
      sums_[sector].push_back(sums_[sector].back() + sum / ray_count);
    }
  }
}

cv::Point2d Sectors::direction(int sector) { return unit_vector(sector * sector_angle); }

std::optional<double> Sectors::brightness(int sector, double inner, double outer) const {
  const std::vector<double>& sums = sums_[sector];
  const double from = std::max((inner - first_radius_) / step_, 0.0);
  const double to = std::min((outer - first_radius_) / step_, static_cast<double>(sums.size() - 1));
  if (to - from < std::min(outer - inner, 1.0) / step_ - 1e-9) {
    return std::nullopt;
  }
  const auto sum_at = [&](double place) {
    const std::size_t i = std::min(static_cast<std::size_t>(place), sums.size() - 2);
    return sums[i] + (place - static_cast<double>(i)) * (sums[i + 1] - sums[i]);
  };
  return (sum_at(to) - sum_at(from)) / (to - from);
}

std::optional<double> Sectors::contrast(int sector, double radius, double width) const {
  const auto inside = brightness(sector, radius - width, radius);
  const auto outside = brightness(sector, radius, radius + width);
  if (!inside || !outside) {
    return std::nullopt;
  }
  return (*outside - *inside) / (*outside + *inside + brightness_floor);
}

}  // namespace sheetlab::indentation
