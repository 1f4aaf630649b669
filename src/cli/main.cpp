#include <malloc.h>

#include "cli/run.hpp"

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // By default each freed field or matrix goes back to the kernel, and the next one pays for its pages again.
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
  return sheetlab::cli::run(argc, argv);
}
