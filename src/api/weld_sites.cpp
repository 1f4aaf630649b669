#include "api/weld_sites.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "api/evidence_text.hpp"
#include "core/parallel.hpp"
#include "core/strings.hpp"
#include "io/traverse_file.hpp"

namespace sheetlab::api {
namespace fs = std::filesystem;
using indentation::Evidence;
using indentation::weld::Failure;
using indentation::weld::Site;
using io::TraverseRow;
namespace {

struct Measurement {
  ReadEvidence read;
  std::string sha256;
  std::optional<Failure> failure;

  [[nodiscard]] int tests() const { return std::max(static_cast<int>(read.evidence.curves.size()), 1); }
};
using Measurements = std::map<fs::path, Measurement>;

void require_few(std::size_t indents, const fs::path& file) {
  if (indents > most_weld_indents) {
    throw InputError({.file = file,
                      .problem = fmt::format("there are more than {} indents", most_weld_indents),
                      .cure = "read one weld at a time, or thin the grid out"});
  }
}

Measurements read_each_once(std::vector<fs::path> paths, const ReadingOptions& reading, Inputs& inputs) {
  std::erase(paths, fs::path());
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  std::vector<Measurement> read(paths.size());
  parallel_for(paths.size(), [&](std::size_t i) {
    Inputs own;
    try {
      read[i].read = read_evidence({.files = {paths[i].string()}, .reading = reading}, own);
    } catch (const Error& error) {
      read[i].failure = Failure::of(error);
    }
    read[i].sha256 = own.hashes().empty() ? "" : own.hashes().front();
  });
  Measurements all;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (!read[i].sha256.empty()) {
      inputs.add(paths[i], read[i].sha256);
    }
    all.emplace(paths[i], std::move(read[i]));
  }
  return all;
}

/// Throws InputError for a test that the file does not have.
Evidence evidence_of(const TraverseRow& row, const Measurement* measured) {
  Evidence evidence;
  if (measured != nullptr && row.test > measured->tests()) {
    throw InputError({.file = row.file,
                      .problem = fmt::format("there is no test {}", row.test),
                      .cure = fmt::format("the file has {}", measured->tests())});
  }
  if (measured != nullptr && row.test > 0 && measured->tests() > 1) {
    evidence.curves = {measured->read.evidence.curves[row.test - 1]};
  } else if (measured != nullptr) {
    evidence = measured->read.evidence;
  }
  if (row.diameter_um > 0.0) {
    evidence.diameters.push_back(parse_diameter(fmt::format("{:f}", row.diameter_um)));
  }
  if (!row.hardness.empty()) {
    evidence.hardnesses.push_back(parse_hardness(row.hardness));
  }
  const auto set_force = [&](auto& piece) { piece.force_n = row.force_n > 0.0 ? row.force_n : piece.force_n; };
  std::ranges::for_each(evidence.curves, set_force);
  std::ranges::for_each(evidence.profiles, set_force);
  std::ranges::for_each(evidence.diameters, set_force);
  return evidence;
}

void add_row(const TraverseRow& row, const Measurements& measurements, Site& site) {
  const Measurement* measured = row.file.empty() ? nullptr : &measurements.at(row.file);
  std::string source = fmt::format("line {}", row.line);
  if (measured != nullptr) {
    const int test = measured->tests() > 1 ? row.test : 0;
    source = row.file.filename().string() + (test > 0 ? fmt::format(", test {}", test) : "");
    site.fingerprint += fmt::format("{} {} ", measured->sha256, test);
    site.failure = site.failure ? site.failure : measured->failure;
    std::ranges::copy(measured->read.warnings, std::back_inserter(site.warnings));
  }
  site.source += (site.source.empty() ? "" : " + ") + source;
  try {
    if (!site.failure) {
      indentation::weld::add_evidence(evidence_of(row, measured), site.evidence);
    }
  } catch (const InputError& error) {
    site.failure = Failure::of(error);
  }
}

/// Stops at rows that contradict each other, since a slip in the table may shift every indent.
class TableCheck {
 public:
  explicit TableCheck(fs::path table) : table_(std::move(table)) {}

  void check(const TraverseRow& row, const std::vector<const TraverseRow*>& same_place, int tests) {
    for (const TraverseRow* other : same_place) {
      if (other->line < row.line && !row.file.empty() && other->file == row.file && other->test == row.test) {
        fail(row, fmt::format("the row repeats line {}", other->line), "delete one of them");
      }
      if (!row.zone.empty() && !other->zone.empty() && lower_case(other->zone) != lower_case(row.zone)) {
        fail(row, fmt::format("line {} puts this position into another zone", other->line), "give it one zone");
      }
    }
    if (tests > 1 && row.test == 0 && ++whole_uses_[row.file] > 1) {
      fail(row, fmt::format("'{}' holds {} tests, and no row says which is where", row.file.filename().string(), tests),
           "add a test column, or use --pitch");
    }
  }

 private:
  [[noreturn]] void fail(const TraverseRow& row, std::string problem, std::string cure) const {
    throw InputError({.file = table_, .line = row.line, .problem = std::move(problem), .cure = std::move(cure)});
  }

  fs::path table_;
  std::map<fs::path, int> whole_uses_;
};

std::vector<std::vector<const TraverseRow*>> by_position(const std::vector<TraverseRow>& rows, const fs::path& table) {
  constexpr std::size_t most_rows_at_a_position = 100;
  std::vector<std::vector<const TraverseRow*>> groups;
  std::map<std::pair<double, double>, std::size_t> known;
  for (const TraverseRow& row : rows) {
    const auto [place, is_new] = known.try_emplace({row.x_mm, row.y_mm}, groups.size());
    auto& group = is_new ? groups.emplace_back() : groups[place->second];
    group.push_back(&row);
    require_few(groups.size(), table);
    if (group.size() > most_rows_at_a_position) {
      throw InputError({.file = table,
                        .line = row.line,
                        .problem = fmt::format("over {} rows have this position", most_rows_at_a_position),
                        .cure = "give each indent its own x_mm and y_mm"});
    }
  }
  return groups;
}

}  // namespace

std::vector<Site> sites_of_table(const fs::path& table, const ReadingOptions& reading, Inputs& inputs) {
  const std::vector<TraverseRow> rows = io::read_traverse(inputs.read(table));
  const auto groups = by_position(rows, table);
  std::vector<fs::path> paths(rows.size());
  std::ranges::transform(rows, paths.begin(), &TraverseRow::file);
  const Measurements measurements = read_each_once(paths, reading, inputs);

  TableCheck table_check(table);
  std::vector<Site> sites;
  for (const auto& group : groups) {
    Site& site = sites.emplace_back(Site{.point = {group.front()->x_mm, group.front()->y_mm}});
    bool is_measured = false;
    for (const TraverseRow* row : group) {
      table_check.check(*row, group, row->file.empty() ? 1 : measurements.at(row->file).tests());
      add_row(*row, measurements, site);
      site.zone = site.zone.empty() ? row->zone : site.zone;
      is_measured = is_measured || !row->file.empty() || row->diameter_um > 0.0 || !row->hardness.empty();
    }
    if (!is_measured) {
      site.failure =
          Failure{Fault{table, group.front()->line, "the row has no measurement", "fill it in"}.warning(), true};
    }
  }
  return sites;
}

std::vector<Site> sites_at_pitch(const std::vector<fs::path>& files, double pitch_mm, const ReadingOptions& reading,
                                 Inputs& inputs) {
  require_few(files.size(), {});
  const Measurements measurements = read_each_once(files, reading, inputs);
  const bool has_exports = std::ranges::any_of(measurements, [](const auto& one) { return one.second.tests() > 1; });
  std::vector<Site> sites;
  for (const fs::path& file : files) {
    const Measurement& measured = measurements.at(file);
    // Nobody knows how many positions an unreadable export takes up.
    if (measured.failure && (has_exports || files.size() == 1)) {
      throw InputError({.problem = measured.failure->message, .cure = "with --pitch, an export must be readable"});
    }
    require_few(sites.size() + measured.tests(), file);
    for (int test = 1; test <= measured.tests(); ++test) {
      const double x_mm = pitch_mm * static_cast<double>(sites.size());
      add_row({.file = file, .test = test}, measurements, sites.emplace_back(Site{.point = {x_mm, 0.0}}));
    }
  }
  return sites;
}

}  // namespace sheetlab::api
