#include "api/outcome.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "core/strings.hpp"
#include "core/version.hpp"
#include "io/output_files.hpp"
#include "report/page.hpp"

namespace sheetlab::api {
namespace {

std::string setting_text(const Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  return text.starts_with('/') ? without_folders(text) : text;
}

/// Files go by their names alone, since a report leaves the lab.
report::Page provenance(const Json& result, const CommonOptions& options, const Inputs& inputs) {
  constexpr std::size_t most_listed = 12;
  report::Page page("Provenance");
  report::TextTable files{{"input", "SHA-256 begins with"}};
  for (std::size_t i = 0; i < std::min(inputs.paths().size(), most_listed); ++i) {
    files.push_back({inputs.paths()[i].filename().string(), inputs.hashes()[i].substr(0, 16)});
  }
  if (inputs.paths().size() > most_listed) {
    files.push_back({std::to_string(inputs.paths().size() - most_listed) + " more", "see result.json"});
  }
  if (files.size() > 1) {
    page.add_table(files);
  }
  const Json record{{"options", result.value("options", Json())}, {"model", result.value("model", Json())}};
  const Json settings = record.flatten();
  std::string text = "seed " + std::to_string(options.seed);
  for (const auto& [pointer, value] : settings.items()) {
    if (value.is_string() ? !value.get<std::string>().empty() : !value.is_null()) {
      text += "; " + pointer.substr(pointer.starts_with("/options/") ? 9 : 1) + " " + setting_text(value);
    }
  }
  page.add_paragraph(text);
  return page;
}

}  // namespace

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

Outcome deliver(Json result, std::string summary, const FileMaker& make_files, const CommonOptions& options,
                const Inputs& inputs, const std::vector<std::filesystem::path>& outdated) {
  std::vector<io::File> files = make_files && options.wants_files() ? make_files() : std::vector<io::File>();
  for (io::File& file : files) {
    if (file.path == "report.html") {
      file.bytes = provenance(result, options, inputs).appended_to(std::move(file.bytes));
    }
  }
  Outcome outcome{.json = stamp(std::move(result), options, inputs), .summary = std::move(summary)};
  if (options.keeps_files) {
    outcome.files = options.output.empty() ? std::exchange(files, {}) : files;
  }
  if (!options.output.empty()) {
    files.push_back({"result.json", outcome.json});
    for (io::File& file : files) {
      file.path = options.output / file.path;
    }
    io::write_files(files, inputs.paths(), outdated);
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
