#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "io/json.hpp"

/// One function a command: each takes a request, writes its files and returns an Outcome.
namespace sheetlab::api {

/// What every request has.
struct CommonOptions {
  std::uint64_t seed = 0;
  std::filesystem::path output;  ///< -o; empty writes nothing.
  bool keeps_files = false;      ///< Puts the files of an output folder into the outcome too.

  [[nodiscard]] bool wants_files() const { return keeps_files || !output.empty(); }
};

struct Outcome {
  std::string json;             ///< The result, as --json prints it.
  std::string summary;          ///< The short table for a person.
  std::vector<io::File> files;  ///< All but result.json, if they were to be kept.
};

/// Remembers what a command read: for the result's record, and so that no output replaces an input.
class Inputs {
 public:
  [[nodiscard]] io::File read(const std::filesystem::path& path);
  /// For files that were read elsewhere.
  void add(std::filesystem::path path, std::string sha256);

  [[nodiscard]] const std::vector<std::filesystem::path>& paths() const { return paths_; }
  [[nodiscard]] const std::vector<std::string>& hashes() const { return hashes_; }

 private:
  std::vector<std::filesystem::path> paths_;
  std::vector<std::string> hashes_;
};

/// Adds "version", "inputs" and the seed (under "options") to the result, and returns its text.
[[nodiscard]] std::string stamp(Json result, const CommonOptions& options, const Inputs& inputs);

/// Makes an output folder's files, with paths relative to it. It is called only if they are wanted.
using FileMaker = std::function<std::vector<io::File>()>;

/// Stamps the result. If there is an output folder, writes result.json and the files there, and removes `outdated`.
[[nodiscard]] Outcome deliver(Json result, std::string summary, const FileMaker& make_files,
                              const CommonOptions& options, const Inputs& inputs,
                              const std::vector<std::filesystem::path>& outdated = {});

/// One line a warning, for the end of a summary.
[[nodiscard]] std::string warning_lines(const std::vector<std::string>& warnings);

}  // namespace sheetlab::api
