# Each source file is one program, build/bench/NAME.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sheetlab_api)
  add_dependencies(benchmarks ${name})
endforeach()
