#include "fuzz/containers.hpp"

#include <zip.h>

#include <nlohmann/json.hpp>

#include "io/json_file.hpp"
#include "io/model_file.hpp"

namespace sheetlab::fuzz {
namespace {

void fill_in_weights(Json& value, std::size_t& floats_left) {
  if (value.contains("floats") && value["floats"].is_number_unsigned() && value["floats"] <= floats_left) {
    floats_left -= value["floats"].get<std::size_t>();
    value = io::pack_floats(std::vector(value["floats"].get<std::size_t>(), 0.01F));
  } else if (value.is_structured()) {
    for (Json& part : value) {
      fill_in_weights(part, floats_left);
    }
  }
}

}  // namespace

std::string as_x3p(const std::string& parts) {
  zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_source_keep(buffer);
  zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
  std::string_view rest = parts;
  for (const char* name : {"main.xml", "bindata/data.bin", "bindata/valid.bin"}) {
    const std::string_view part = rest.substr(0, rest.find('\f'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    const zip_int64_t index = zip_file_add(archive, name, zip_source_buffer(archive, part.data(), part.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_STORE, 0);
  }
  zip_close(archive);
  std::string bytes(parts.size() + 1000, '\0');
  zip_source_open(buffer);
  bytes.resize(zip_source_read(buffer, bytes.data(), bytes.size()));
  zip_source_close(buffer);
  zip_source_free(buffer);
  return bytes;
}

std::string as_model(const std::string& outline) {
  Json content = io::has_modest_shape(outline, false) ? Json::parse(outline, nullptr, false) : Json();
  if (!content.contains("format") || !content["format"].is_string()) {
    return {};
  }
  std::size_t floats_left = 300'000;
  fill_in_weights(content, floats_left);
  std::string bytes;
  Json::to_cbor(content, bytes);
  return bytes;
}

}  // namespace sheetlab::fuzz
