#include "learn/mann_whitney.hpp"

#include "core/series.hpp"
#include "support/support.hpp"

namespace sheetlab::learn {
namespace {

using Sample = std::vector<double>;

// The permeability example of R's wilcox.test, whose one-sided p is 0.1272, and the example of SciPy's mannwhitneyu.
TEST(MannWhitney, GivesPublishedExactValues) {
  const Sample at_term{0.80, 0.83, 1.89, 1.04, 1.45, 1.38, 1.91, 1.64, 0.73, 1.46};
  const Sample earlier{1.15, 0.88, 0.90, 0.74, 1.21};
  EXPECT_EQ(mann_whitney(at_term, earlier).u, 35.0);
  EXPECT_EQ(mann_whitney(earlier, at_term).u, 15.0);
  EXPECT_NEAR(mann_whitney(at_term, earlier).p, 2.0 * 0.1272, 1e-4);
  EXPECT_NEAR(mann_whitney(Sample{19, 22, 16, 29, 24}, Sample{20, 11, 17, 12}).p, 1.0 / 9.0, 1e-12);
}

TEST(MannWhitney, MatchesSciPyWithTiesAndInLargeSamples) {
  EXPECT_NEAR(mann_whitney(Sample{1, 2, 2, 3, 5, 5, 8}, Sample{2, 4, 5, 6, 7, 8, 8, 9, 11}).p, 0.0545605, 1e-6);
  EXPECT_NEAR(mann_whitney(linspace(0.0, 29.0, 30), linspace(6.5, 30.5, 25)).p, 0.0959220, 1e-6);
  EXPECT_EQ(mann_whitney(Sample{3, 3}, Sample{3, 3, 3}).p, 1.0);
}

}  // namespace
}  // namespace sheetlab::learn
