#include "indentation/training/run_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "io/binary.hpp"
#include "io/json_file.hpp"
#include "io/model_file.hpp"
#include "io/output_files.hpp"

namespace sheetlab::indentation {
namespace fs = std::filesystem;
namespace {

/// Raise the number whenever the solver's results change.
constexpr const char* format = "sheetlab.solver-runs/2";
constexpr std::size_t length_bytes = sizeof(std::uint32_t);

std::string key_of(const fem::IndentJob& job) {
  std::vector<double> numbers{job.tip.radius_mm,
                              job.tip.flank_deg,
                              job.tip.elasticity.modulus_mpa,
                              job.tip.elasticity.poisson,
                              job.thickness_mm,
                              job.radius_mm,
                              job.friction,
                              job.force_n,
                              job.depth_mm,
                              static_cast<double>(job.refinement),
                              job.mesh_radius_mm};
  const auto add = [&](const material::Metal& metal) {
    numbers.insert(numbers.end(), {metal.elasticity.modulus_mpa, metal.elasticity.poisson});
    for (const double strain : {0.0, 0.002, 0.01, 0.05, 0.2, 1.0}) {
      numbers.push_back(metal.flow.stress_mpa(strain));
    }
  };
  add(job.metal);
  if (job.coating) {
    add(job.coating->metal);
    numbers.push_back(job.coating->thickness_mm);
  }
  return io::sha256(fmt::format("{:.10g}", fmt::join(numbers, " "))).substr(0, 24);
}

auto series_of(fem::IndentSummary& run) {
  return std::array{&run.loading.depth_um,  &run.loading.force_n, &run.unloading.depth_um,
                    &run.unloading.force_n, &run.radius_um,       &run.height_um};
}

/// Its length, then a model file's document.
std::string to_record(const std::string& key, fem::IndentSummary run) {
  Json content{{"key", key}, {"status", static_cast<int>(run.status)}, {"contact_radius_um", run.contact_radius_um}};
  for (const std::vector<double>* series : series_of(run)) {
    content["series"].push_back(io::pack_floats(std::vector<float>(series->begin(), series->end())));
  }
  const std::string document = io::encode_model(format, std::move(content));
  const auto length = std::bit_cast<std::array<char, length_bytes>>(static_cast<std::uint32_t>(document.size()));
  return std::string(length.begin(), length.end()) + document;
}

using Runs = std::unordered_map<std::string, fem::IndentSummary>;

struct Record {
  std::string key;
  fem::IndentSummary run;
  std::size_t bytes = 0;
};

/// Throws InputError unless the record is whole.
Record read_record(const io::File& file, std::size_t offset) {
  const auto length = io::number_at<std::uint32_t>(file, offset);
  Record record{.bytes = length_bytes + length};
  io::decode_model(
      {.bytes = std::string(io::bytes_at(file, offset + length_bytes, length))}, format, [&](const Json& content) {
        record.key = content.at("key");
        record.run = {.status = static_cast<fem::IndentSummary::Status>(io::count_of(content.at("status"))),
                      .contact_radius_um = content.at("contact_radius_um")};
        std::size_t place = 0;
        for (std::vector<double>* series : series_of(record.run)) {
          const std::vector<float> values = io::unpack_floats(content.at("series").at(place++));
          series->assign(values.begin(), values.end());
        }
      });
  return record;
}

/// Reads the whole records, and cuts off one that an interruption left unfinished.
Runs open_store(const fs::path& store) {
  const std::string heading = std::string(format) + "\n";
  if (!fs::exists(store)) {
    io::write_files({{store, heading}});
  }
  const io::File file = io::read_file(store);
  if (!file.bytes.starts_with(heading)) {
    throw InputError(
        {.file = store, .problem = "the file holds no solver runs of this version", .cure = "move it away"});
  }
  Runs runs;
  std::size_t whole_bytes = heading.size();
  try {
    while (whole_bytes < file.bytes.size()) {
      Record record = read_record(file, whole_bytes);
      whole_bytes += record.bytes;
      runs.emplace(std::move(record.key), std::move(record.run));
    }
  } catch (const InputError&) {
    fs::resize_file(store, whole_bytes);
  }
  return runs;
}

}  // namespace

std::vector<fem::IndentSummary> solve_all(const std::vector<fem::IndentJob>& jobs, const fs::path& store) {
  std::vector<fem::IndentSummary> runs(jobs.size());
  std::vector<std::size_t> open;
  std::ofstream stream;
  {
    const Runs stored = store.empty() ? Runs() : open_store(store);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (const auto found = stored.find(key_of(jobs[i])); found != stored.end()) {
        runs[i] = found->second;
      } else {
        open.push_back(i);
      }
    }
    stream.open(store, std::ios::binary | std::ios::app);
  }
  std::mutex guard;
  Progress progress("simulating", open.size());
  parallel_for(open.size(), [&](std::size_t k) {
    const std::size_t i = open[k];
    const io::File record{.bytes = to_record(key_of(jobs[i]), fem::simulate_indent(jobs[i]))};
    // Fresh runs pass through their record too, so a resumed batch gives the same numbers.
    runs[i] = read_record(record, 0).run;
    progress.advance();
    if (!store.empty()) {
      const std::scoped_lock lock(guard);
      if (!(stream << record.bytes).flush()) {
        throw InputError(
            {.file = store, .problem = "cannot save the solver's runs", .cure = "free some space and start again"});
      }
    }
  });
  return runs;
}

RunCounts count_runs(const std::vector<fem::IndentSummary>& runs) {
  using enum fem::IndentSummary::Status;
  const auto count = [&](auto status) {
    return static_cast<int>(std::ranges::count(runs, status, &fem::IndentSummary::status));
  };
  return {count(converged), count(buried), count(not_converged)};
}

}  // namespace sheetlab::indentation
