# Eigen's and the standard library's own checks of indices stay on.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
if(SHEETLAB_SANITIZE STREQUAL thread)
  set(sanitizers -fsanitize=thread)
  # The sanitizer cannot see how Debian's TBB hands work over, so the same lanes run on plain threads.
  add_compile_definitions(SHEETLAB_PLAIN_THREADS)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
endif()
add_compile_options(${sanitizers})
add_link_options(${sanitizers})
