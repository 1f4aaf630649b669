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
#include "io/model_file.hpp"

namespace sheetlab::indentation {
namespace fs = std::filesystem;
namespace {

/// Raise the number whenever the solver's results change.
constexpr std::string_view heading = "sheetlab.solver-runs/1\n";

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

Json to_record(const std::string& key, fem::IndentSummary run) {
  Json record = Json::array({key, static_cast<int>(run.status), run.contact_radius_um});
  for (const std::vector<double>* series : series_of(run)) {
    record.push_back(io::pack_floats(std::vector<float>(series->begin(), series->end())));
  }
  return record;
}

fem::IndentSummary from_record(const Json& record) {
  fem::IndentSummary run{.status = static_cast<fem::IndentSummary::Status>(record.at(1).get<int>()),
                         .contact_radius_um = record.at(2)};
  std::size_t place = 3;
  for (std::vector<double>* series : series_of(run)) {
    const std::vector<float> values = io::unpack_floats(record.at(place++));
    series->assign(values.begin(), values.end());
  }
  return run;
}

/// Reads the whole records, and cuts off one that an interruption left unfinished.
std::unordered_map<std::string, Json> open_store(const fs::path& store) {
  if (!fs::exists(store)) {
    io::write_files({{store, std::string(heading)}});
  }
  std::ifstream stream(store, std::ios::binary);
  std::string first(heading.size(), '\0');
  if (!stream.read(first.data(), heading.size()) || first != heading) {
    throw InputError(
        {.file = store, .problem = "the file holds no solver runs of this version", .cure = "move it away"});
  }
  std::unordered_map<std::string, Json> records;
  while (true) {
    const auto whole_bytes = stream.tellg();
    Json record = Json::from_cbor(stream, false, false);
    if (!record.is_array() || record.empty() || !record[0].is_string()) {
      fs::resize_file(store, whole_bytes);
      return records;
    }
    std::string key = record[0];
    records.emplace(std::move(key), std::move(record));
  }
}

}  // namespace

std::vector<fem::IndentSummary> solve_all(const std::vector<fem::IndentJob>& jobs, const fs::path& store) {
  std::vector<fem::IndentSummary> runs(jobs.size());
  std::vector<std::size_t> open;
  std::ofstream stream;
  {
    const auto records = store.empty() ? std::unordered_map<std::string, Json>() : open_store(store);
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      if (const auto found = records.find(key_of(jobs[i])); found != records.end()) {
        runs[i] = from_record(found->second);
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
    const Json record = to_record(key_of(jobs[i]), fem::simulate_indent(jobs[i]));
    // Fresh runs pass through their record too, so a resumed batch gives the same numbers.
    runs[i] = from_record(record);
    progress.advance();
    if (!store.empty()) {
      const std::scoped_lock lock(guard);
      Json::to_cbor(record, stream);
      if (!stream.flush()) {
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
