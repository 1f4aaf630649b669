// Prints the float32 GFLOP/s of one core that does nothing but multiply and add. In float64 it does half as many.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/peak.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sheetlab::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double gigaflops(float start) {
  constexpr hn::CappedTag<float, 16> d;
  constexpr int chains = 12;  // Enough to hide the latency, and few enough for AVX2's registers.
  constexpr int rounds = 50'000'000;
  hn::Vec<decltype(d)> sums[chains];
  for (int k = 0; k < chains; ++k) {
    sums[k] = hn::Set(d, start + static_cast<float>(k));
  }
  const auto factor = hn::Set(d, start / 2.0F);
  const std::clock_t began = std::clock();
  for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (auto& sum : sums) {
      sum = hn::MulAdd(sum, factor, factor);
    }
  }
  volatile float kept = 0.0F;
  for (const auto& sum : sums) {
    kept = kept + hn::GetLane(sum);
  }
  return 2e-9 * chains * rounds * static_cast<double>(hn::Lanes(d)) * CLOCKS_PER_SEC /
         static_cast<double>(std::clock() - began);
}

}  // namespace sheetlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sheetlab {
HWY_EXPORT(gigaflops);
double best_gigaflops(float start) {
  const auto measure = [&] { return HWY_DYNAMIC_DISPATCH(gigaflops)(start); };
  return std::max({measure(), measure(), measure()});
}
}  // namespace sheetlab

int main(int argc, char** /*argv*/) { fmt::print("{:.1f}\n", sheetlab::best_gigaflops(static_cast<float>(argc))); }
#endif
