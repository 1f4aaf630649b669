#include "api/outcome.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/version.hpp"

namespace sheetlab::api {

io::File Inputs::read(const std::filesystem::path& path) {
  io::File file = io::read_file(path);
  add(path, io::sha256(file.bytes));
  return file;
}

void Inputs::add(std::filesystem::path path, std::string sha256) {
  paths_.push_back(std::move(path));
  hashes_.push_back(std::move(sha256));
}

std::string stamp(Json result, const CommonOptions& options, const Inputs& inputs) {
  result["version"] = version();
  result["options"]["seed"] = options.seed;
  result["inputs"] = Json::array();
  for (std::size_t i = 0; i < inputs.paths().size(); ++i) {
    result["inputs"].push_back({{"file", inputs.paths()[i].string()}, {"sha256", inputs.hashes()[i]}});
  }
  return result.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Outcome deliver(Json result, std::string summary, std::vector<io::File> files, const CommonOptions& options,
                const Inputs& inputs) {
  Outcome outcome{.json = stamp(std::move(result), options, inputs), .summary = std::move(summary)};
  if (options.keeps_files) {
    outcome.files = options.output.empty() ? std::exchange(files, {}) : files;
  }
  if (!options.output.empty()) {
    files.push_back({"result.json", outcome.json});
    for (io::File& file : files) {
      file.path = options.output / file.path;
    }
    io::write_files(files, inputs.paths());
  }
  return outcome;
}

std::string warning_lines(const std::vector<std::string>& warnings) {
  std::string lines;
  for (const std::string& warning : warnings) {
    lines += "warning: " + warning + "\n";
  }
  return lines;
}

}  // namespace sheetlab::api
