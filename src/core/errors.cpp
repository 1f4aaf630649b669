#include "core/errors.hpp"

#include <algorithm>

namespace sheetlab {

std::string Fault::message() const {
  std::string place = file.string();
  if (line > 0) {
    place += ":" + std::to_string(line);
  }
  std::string text = (place.empty() ? "" : place + ": ") + problem + (cure.empty() ? "" : "; " + cure);
  // A quoted cell must neither end the message nor steer the terminal.
  std::ranges::replace_if(
      text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return text;
}

std::string Fault::warning() const { return Fault{file.filename(), line, problem, cure}.message(); }

void report_bug(const char* expectation) { throw std::logic_error(std::string("expected that ") + expectation); }

}  // namespace sheetlab
