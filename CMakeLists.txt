cmake_minimum_required(VERSION 3.25)
project(sheetlab VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -fno-math-errno -fno-semantic-interposition -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-psabi)
# GCC 12 raises these two inside the standard library and Eigen.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
# Eigen's few LGPL modules stay out.
add_compile_definitions(EIGEN_MPL2_ONLY)

set(SHEETLAB_SANITIZE "" CACHE STRING "address (with undefined behaviour) or thread; needs clang")
if(SHEETLAB_SANITIZE)
  include(cmake/sanitize.cmake)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

find_package(PkgConfig REQUIRED)
include(cmake/layer.cmake)
include(cmake/opencv.cmake)

option(SHEETLAB_PYTHON "Build the Python extension" OFF)

# From the bottom up: a layer may include only those before it.
set(SHEETLAB_LAYERS core material learn fem measurement io tensile indentation forming report api cli python)
foreach(layer IN LISTS SHEETLAB_LAYERS)
  add_subdirectory(src/${layer})
endforeach()

if(NOT SKBUILD AND NOT SHEETLAB_SANITIZE)
  include(cmake/install.cmake)
endif()

option(SHEETLAB_CHECKS "Offer the targets `tests` and `benchmarks`" OFF)
if(SHEETLAB_CHECKS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(fuzz)
endif()
