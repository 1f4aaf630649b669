#include "io/json_file.hpp"

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

/// Walks a document, and stops where it is nested too deep or an object has too many keys.
struct ShapeCheck : nlohmann::detail::json_sax_acceptor<Json> {
  static constexpr std::size_t deepest = 50;
  static constexpr int most_keys = 1000;
  std::vector<int> keys_by_level;
  bool is_excessive = false;

  bool start_object(std::size_t /*size*/) {
    keys_by_level.push_back(0);
    is_excessive = keys_by_level.size() > deepest;
    return !is_excessive;
  }
  bool key(std::string& /*name*/) {
    is_excessive = ++keys_by_level.back() > most_keys;
    return !is_excessive;
  }
  bool end_object() {
    keys_by_level.pop_back();
    return true;
  }
  bool start_array(std::size_t size) { return start_object(size); }
  bool end_array() { return end_object(); }
};

}  // namespace

bool is_json(const File& file) { return trim(decode_text({.bytes = file.bytes.substr(0, 4000)})).starts_with('{'); }

bool has_modest_shape(std::string_view bytes, bool is_cbor) {
  ShapeCheck check;
  Json::sax_parse(bytes, &check, is_cbor ? Json::input_format_t::cbor : Json::input_format_t::json, false);
  return !check.is_excessive;
}

void read_json(const File& file, const std::string& cure, const std::function<void(const Json&)>& read) {
  const std::string text = decode_text(file);
  if (!has_modest_shape(text, false)) {
    throw InputError(
        {.file = file.path, .problem = "the JSON is nested deeper, or has more keys, than any result", .cure = cure});
  }
  try {
    read(Json::parse(text));
  } catch (const Json::parse_error& error) {
    throw InputError({.file = file.path,
                      .line = 1 + std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n'),
                      .problem = "the JSON is cut off or damaged",
                      .cure = "write it again"});
  } catch (const Json::exception&) {
    throw InputError({.file = file.path, .problem = "a key is missing or holds other things", .cure = cure});
  }
}

int count_of(const Json& value) {
  return static_cast<int>(std::min<std::uint64_t>(value.get_ref<const Json::number_unsigned_t&>(), INT_MAX));
}

std::string schema_of(const File& file) {
  std::string schema;
  if (is_json(file)) {
    read_json(file, "give a result of sheetlab", [&](const Json& json) { schema = json.value("schema", ""); });
  }
  return schema;
}

}  // namespace sheetlab::io
