#include "io/json_file.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/text.hpp"

namespace sheetlab::io {

bool is_json(const File& file) { return trim(decode_text({.bytes = file.bytes.substr(0, 4000)})).starts_with('{'); }

void read_json(const File& file, const std::string& cure, const std::function<void(const Json&)>& read) {
  constexpr int deepest = 50;
  const std::string text = decode_text(file);
  try {
    // Copying a value recurses as deep as it is nested.
    read(Json::parse(text, [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
      if (depth > deepest) {
        throw InputError({.file = file.path, .problem = "the JSON is nested deeper than any result", .cure = cure});
      }
      return true;
    }));
  } catch (const Json::parse_error& error) {
    throw InputError({.file = file.path,
                      .line = 1 + std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n'),
                      .problem = "the JSON is cut off or damaged",
                      .cure = "write it again"});
  } catch (const Json::exception&) {
    throw InputError({.file = file.path, .problem = "a key is missing or holds other things", .cure = cure});
  }
}

std::string schema_of(const File& file) {
  std::string schema;
  if (is_json(file)) {
    read_json(file, "give a result of sheetlab", [&](const Json& json) { schema = json.value("schema", ""); });
  }
  return schema;
}

}  // namespace sheetlab::io
