find_package(Boost REQUIRED GLOBAL)
find_package(OpenMP REQUIRED GLOBAL)
# Debian's CMake file for oneDNN asks for OpenCL, which the CPU engine does not need.
find_library(DNNL_LIBRARY dnnl REQUIRED)
find_library(SVM_LIBRARY svm REQUIRED)
sheetlab_layer(learn USES core PUBLIC Eigen3::Eigen Boost::headers
  PRIVATE ${DNNL_LIBRARY} ${SVM_LIBRARY} OpenMP::OpenMP_CXX hwy::hwy)
# OpenMP is here only to hold oneDNN to one thread. Eigen would take it up and start threads past --threads.
target_compile_definitions(sheetlab_learn PRIVATE EIGEN_DONT_PARALLELIZE)
