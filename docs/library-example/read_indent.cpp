#include <iostream>
#include <sheetlab/sheetlab.hpp>

int main(int argc, char** argv) try {
  const sheetlab::api::IndentRequest request{.rig = {"paper"}, .evidence = {.files = {argv + 1, argv + argc}}};
  std::cout << sheetlab::api::indent(request).summary;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
