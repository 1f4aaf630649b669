#include "io/files.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <array>
#include <fstream>

#include "core/errors.hpp"

namespace sheetlab::io {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t largest_file_bytes = 2'000'000'000;

}  // namespace

File read_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) {
    throw InputError({.file = path, .problem = "cannot read the file: " + error.message(), .cure = "check the path"});
  }
  if (size == 0) {
    throw InputError({.file = path, .line = 1, .problem = "the file is empty", .cure = "export it again"});
  }
  if (size > largest_file_bytes) {
    throw InputError({.file = path, .problem = "the file is larger than 2 GB", .cure = "export fewer points"});
  }
  File file{.path = path, .bytes = std::string(size, '\0')};
  if (!std::ifstream(path, std::ios::binary).read(file.bytes.data(), static_cast<std::streamsize>(size))) {
    throw InputError({.file = path, .problem = "cannot read the file", .cure = "check its permissions"});
  }
  return file;
}

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace sheetlab::io
