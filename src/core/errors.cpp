#include "core/errors.hpp"

namespace sheetlab {

std::string Fault::message() const {
  std::string place = file.string();
  if (line > 0) {
    place += ":" + std::to_string(line);
  }
  return (place.empty() ? "" : place + ": ") + problem + (cure.empty() ? "" : "; " + cure);
}

std::string Fault::warning() const { return Fault{file.filename(), line, problem, cure}.message(); }

void report_bug(const char* expectation) { throw std::logic_error(std::string("expected that ") + expectation); }

}  // namespace sheetlab
