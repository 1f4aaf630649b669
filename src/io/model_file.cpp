#include "io/model_file.hpp"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/resources.hpp"
#include "io/json_file.hpp"

namespace sheetlab::io {

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t checksum_bytes = 64;

std::string checksum_of(std::string_view bytes) { return sha256(bytes.substr(0, bytes.size() - checksum_bytes)); }

}  // namespace

std::string encode_model(const std::string& format, Json content) {
  content["format"] = format;
  content["sha256"] = std::string(checksum_bytes, '0');
  std::string bytes;
  Json::to_cbor(content, bytes);
  return bytes.replace(bytes.size() - checksum_bytes, checksum_bytes, checksum_of(bytes));
}

void decode_model(const File& file, const std::string& format, const std::function<void(const Json&)>& read) {
  const std::string cure = "name a model that 'sheetlab train' wrote for this command";
  const InputError damage({.file = file.path, .problem = "the file is no sheetlab model, or is damaged", .cure = cure});
  try {
    const Json content = has_modest_shape(file.bytes, true) ? Json::from_cbor(file.bytes) : Json();
    if (content.contains("sha256") &&
        (file.bytes.size() < checksum_bytes || content["sha256"] != checksum_of(file.bytes))) {
      throw InputError(damage);
    }
    if (const std::string found = content.at("format"); found != format) {
      throw InputError({.file = file.path,
                        .problem = "the model's format is " + found + ", not " + format,
                        .cure = cure + ", or update sheetlab"});
    }
    read(content);
  } catch (const Json::exception&) {
    throw InputError(damage);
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
  std::copy_n(bytes.data(), values.size() * sizeof(float), reinterpret_cast<std::uint8_t*>(values.data()));
  return values;
}

}  // namespace sheetlab::io
