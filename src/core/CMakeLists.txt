find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED GLOBAL)
sheetlab_layer(core PUBLIC fmt::fmt PRIVATE TBB::tbb)
target_compile_definitions(sheetlab_core PRIVATE SHEETLAB_VERSION="${PROJECT_VERSION}")

find_file(CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)
file(GLOB embedded CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.model ${PROJECT_SOURCE_DIR}/schemas/*.json
  ${PROJECT_SOURCE_DIR}/src/report/assets/*)
sheetlab_embed(sheetlab_core ${CHART_JS} ${embedded})
