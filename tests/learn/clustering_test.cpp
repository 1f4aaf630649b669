#include <gtest/gtest.h>

#include <Eigen/Cholesky>

#include "core/random.hpp"
#include "learn/monotone_fit.hpp"
#include "learn/principal_plane.hpp"
#include "learn/student_mixture.hpp"

namespace sheetlab::learn {
namespace {

Eigen::Vector2d draw(const StudentComponent& component, Random& random) {
  double chi_squared = 0.0;
  for (int i = 0; i < component.degrees_of_freedom; ++i) {
    chi_squared += std::pow(random.normal(), 2);
  }
  const Eigen::Matrix2d root = component.scale.llt().matrixL();
  return component.centre + root * Eigen::Vector2d{random.normal(), random.normal()} /
                                std::sqrt(chi_squared / component.degrees_of_freedom);
}

TEST(StudentMixture, RecoversKnownParametersFromAPoorStart) {
  const std::vector<StudentComponent> truth{{0.5, {-4.0, 0.0}, Eigen::Matrix2d{{1.0, 0.4}, {0.4, 0.5}}, 3.0},
                                            {0.3, {0.5, 4.0}, Eigen::Matrix2d{{0.6, 0.0}, {0.0, 1.2}}, 5.0},
                                            {0.2, {5.0, -1.0}, Eigen::Matrix2d{{0.8, -0.3}, {-0.3, 0.7}}, 8.0}};
  Random random(4);
  Eigen::Matrix2Xd samples(2, 30'000);
  Eigen::MatrixXd start = Eigen::MatrixXd::Constant(3, samples.cols(), 0.2);
  for (Eigen::Index i = 0; i < samples.cols(); ++i) {
    samples.col(i) = draw(truth[i % 10 < 5 ? 0 : i % 10 < 8 ? 1 : 2], random);
    start(samples(0, i) < -3.0 ? 0 : samples(0, i) < 3.0 ? 1 : 2, i) = 0.6;
  }
  const StudentMixture mixture = StudentMixture::fit(samples, start, {.most_iterations = 400});
  for (std::size_t k = 0; k < truth.size(); ++k) {
    const StudentComponent& found = mixture.components[k];
    EXPECT_NEAR(found.weight, truth[k].weight, 0.005);
    EXPECT_LT((found.centre - truth[k].centre).norm(), 0.04);
    EXPECT_LT((found.scale - truth[k].scale).norm(), 0.06 * truth[k].scale.norm());
    EXPECT_NEAR(found.degrees_of_freedom / truth[k].degrees_of_freedom, 1.0, 0.15);
  }
}

TEST(StudentMixture, AnAnchoredComponentWithNoMembersStaysEmpty) {
  Random random(1);
  Eigen::Matrix2Xd samples(2, 500);
  for (auto sample : samples.colwise()) {
    sample = draw({}, random);
  }
  const Eigen::MatrixXd plausible = Eigen::Vector3d(1.0, 1e-9, 1e-9).replicate(1, samples.cols());
  EXPECT_GT(StudentMixture::fit(samples, plausible, {.anchored = true}).memberships(samples).row(0).minCoeff(), 0.999);
}

TEST(PrincipalPlane, FindsTheTwoWidestDirections) {
  Random random(2);
  const Eigen::Vector3d widest = Eigen::Vector3d(2.0, 1.0, 2.0) / 3.0;
  const Eigen::Vector3d second = Eigen::Vector3d(1.0, 2.0, -2.0) / 3.0;
  const Eigen::Vector3d third = Eigen::Vector3d(2.0, -2.0, -1.0) / 3.0;
  Eigen::MatrixXd samples(3, 5000);
  for (auto sample : samples.colwise()) {
    sample = random.normal(7.0, 4.0) * widest + random.normal(0.0, 2.0) * second + random.normal() * third;
  }
  const PrincipalPlane plane = PrincipalPlane::fit(samples);
  EXPECT_GT(plane.axes.col(0).dot(widest), 0.999);
  EXPECT_GT(plane.axes.col(1).dot(second), 0.999);
  EXPECT_NEAR(plane.project(samples).row(0).mean(), 0.0, 1e-9);
}

TEST(MonotoneFit, PoolsWhatFalls) {
  EXPECT_EQ(monotone_fit(std::vector{0.0, 4.0, 1.0, 1.0, 3.0}), (std::vector{0.0, 2.0, 2.0, 2.0, 3.0}));
}

}  // namespace
}  // namespace sheetlab::learn
