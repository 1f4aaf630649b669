#include "learn/dense_math.hpp"

#include <dnnl.h>
#include <omp.h>

#include "core/errors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/dense_math.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// It needs those before it.
#include <hwy/contrib/algo/transform-inl.h>

HWY_BEFORE_NAMESPACE();
namespace sheetlab::learn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void apply_ramp(float* values, std::size_t count) {
  hn::Transform(hn::ScalableTag<float>(), values, count, [](auto d, auto x) HWY_ATTR {
    return hn::Set(d, 0.5F) * (x + x * x / hn::Sqrt(hn::MulAdd(x, x, hn::Set(d, 1.0F))));
  });
}

}  // namespace sheetlab::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sheetlab::learn {

HWY_EXPORT(apply_ramp);

// oneDNN counts by rows, so it sees b' a'.
void add_product(const FloatView& a, char a_flag, const FloatView& b, char b_flag, Eigen::Ref<Eigen::MatrixXf> result) {
  omp_set_num_threads(1);
  const Eigen::Index inner = a_flag == 'T' ? a.rows() : a.cols();
  ensure(result.size() == 0 ||
             dnnl_sgemm(b_flag, a_flag, result.cols(), result.rows(), inner, 1.0F, b.data(), b.outerStride(), a.data(),
                        a.outerStride(), 1.0F, result.data(), result.outerStride()) == dnnl_success,
         "oneDNN multiplies two matrices");
}

Eigen::MatrixXf ramp(Eigen::MatrixXf sums) {
  HWY_DYNAMIC_DISPATCH(apply_ramp)(sums.data(), sums.size());
  return sums;
}

Eigen::MatrixXf ramp_slope(const Eigen::MatrixXf& sums) {
  const auto x = sums.array();
  return 0.5F + 0.5F * x * (2.0F + x.square()) / (1.0F + x.square()).sqrt().cube();
}

}  // namespace sheetlab::learn
#endif
