find_package(CLI11 REQUIRED)
sheetlab_layer(cli USES api PRIVATE CLI11::CLI11)
# CLI11 is slow to optimise, and parsing arguments takes no time.
target_compile_options(sheetlab_cli PRIVATE -O0)
add_executable(sheetlab main.cpp)
target_link_libraries(sheetlab PRIVATE sheetlab_cli)
set_target_properties(sheetlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
