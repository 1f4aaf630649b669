find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC sheetlab_io GTest::gtest_main GTest::gmock)
list(JOIN SHEETLAB_LAYERS " " layers)
target_compile_definitions(test_support PRIVATE
  SHEETLAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SHEETLAB_PROGRAM="$<TARGET_FILE:sheetlab>" SHEETLAB_LAYERS="${layers}")

# One program a layer, from the folder of that name. Those of `cli` run the command itself.
add_custom_target(tests)
foreach(layer IN LISTS SHEETLAB_LAYERS)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(test_${layer} ${sources})
    target_compile_options(test_${layer} PRIVATE -O1)
    target_link_libraries(test_${layer} PRIVATE sheetlab_${layer} test_support)
    gtest_discover_tests(test_${layer} TEST_PREFIX ${layer}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
    add_dependencies(tests test_${layer})
  endif()
endforeach()
if(TARGET test_cli)
  add_dependencies(test_cli sheetlab)
endif()

# Each file of `python` is one test to CTest. They drive the package and the command, and check against other programs.
if(SHEETLAB_PYTHON)
  file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME python.${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q ${script}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(python.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in "
      ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;SHEETLAB_BUILD=${PROJECT_BINARY_DIR};MPLBACKEND=Agg")
  endforeach()
endif()
