#include "io/model_file.hpp"

#include <bit>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/resources.hpp"

namespace sheetlab::io {

static_assert(std::endian::native == std::endian::little);

std::string encode_model(const std::string& format, Json content) {
  content["format"] = format;
  std::string bytes;
  Json::to_cbor(content, bytes);
  return bytes;
}

void decode_model(const File& file, const std::string& format, const std::function<void(const Json&)>& read) {
  const std::string cure = "name a model that 'sheetlab train' wrote for this command";
  try {
    const Json content = Json::from_cbor(file.bytes);
    if (const std::string found = content.at("format"); found != format) {
      throw InputError({.file = file.path,
                        .problem = "the model's format is " + found + ", not " + format,
                        .cure = cure + ", or update sheetlab"});
    }
    read(content);
  } catch (const Json::exception&) {
    throw InputError({.file = file.path, .problem = "the file is no sheetlab model, or is damaged", .cure = cure});
  }
}

File shipped_model(const std::string& name) { return {.path = name, .bytes = std::string(resource(name + ".model"))}; }

Json pack_floats(std::span<const float> values) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
  return Json::binary(std::vector<std::uint8_t>(bytes, bytes + values.size_bytes()));
}

std::vector<float> unpack_floats(const Json& block) {
  const auto& bytes = block.get_binary();
  std::vector<float> values(bytes.size() / sizeof(float));
  std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
  return values;
}

}  // namespace sheetlab::io
