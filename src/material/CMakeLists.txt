find_package(Eigen3 REQUIRED NO_MODULE GLOBAL)
find_package(hwy REQUIRED GLOBAL)
# Our kernels use operators and arrays of vectors, which Arm's scalable vectors do not allow; NEON serves there.
target_compile_definitions(hwy::hwy INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_SSSE3|HWY_SSE4)")
sheetlab_layer(material USES core PUBLIC Eigen3::Eigen hwy::hwy)
