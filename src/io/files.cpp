#include "io/files.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "core/errors.hpp"

namespace sheetlab::io {
namespace fs = std::filesystem;
namespace {

constexpr std::uintmax_t largest_file_bytes = 2'000'000'000;

fs::path draft_of(const fs::path& target) { return fmt::format("{}.{}.part", target.string(), getpid()); }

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

void check_output(const fs::path& target, const std::vector<fs::path>& inputs) {
  const auto status = fs::status(target);
  if (!fs::exists(status)) {
    return;
  }
  if (!fs::is_regular_file(status)) {
    throw InputError(
        {.file = target, .problem = "the output would replace a folder or device", .cure = "choose another -o"});
  }
  for (const fs::path& input : inputs) {
    if (std::error_code absent; fs::equivalent(target, input, absent)) {
      throw InputError({.file = target, .problem = "the output would replace this input", .cure = "choose another -o"});
    }
  }
}

void write_files(const std::vector<File>& files, const std::vector<fs::path>& inputs) {
  fs::path current;
  try {
    for (const File& file : files) {
      check_output(current = file.path, inputs);
    }
    for (const File& file : files) {
      fs::create_directories(fs::absolute(current = file.path).parent_path());
      std::ofstream stream;
      stream.exceptions(std::ios::failbit | std::ios::badbit);
      stream.open(draft_of(file.path), std::ios::binary);
      stream << file.bytes;
      stream.close();
    }
    for (const File& file : files) {
      fs::rename(draft_of(file.path), current = file.path);
    }
  } catch (const std::system_error&) {
    for (const File& file : files) {
      std::error_code absent;
      fs::remove(draft_of(file.path), absent);
    }
    throw InputError({.file = current,
                      .problem = "cannot write the file",
                      .cure = "check the folder, its permissions and the free space"});
  }
}

}  // namespace sheetlab::io
