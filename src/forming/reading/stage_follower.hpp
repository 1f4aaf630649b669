#pragma once

#include <chrono>
#include <functional>
#include <set>
#include <unordered_set>

#include "io/dic_stage_file.hpp"

namespace sheetlab::forming {

/// Hands out the stage files of a folder in order, each as soon as it is whole. It polls, since network shares send
/// no events.
class StageFollower {
 public:
  using Clock = std::chrono::steady_clock;
  using Warn = std::function<void(const std::string&)>;

  StageFollower(std::filesystem::path folder, std::optional<io::StrainMeasure> measure, Warn warn);

  struct Arrival {
    std::filesystem::path path;
    std::size_t bytes = 0;
    measurement::DicStage stage;
    Clock::time_point reading_began;
  };
  /// Empty once nothing has changed for `idle`. Throws InputError if the folder cannot be read.
  [[nodiscard]] std::optional<Arrival> next(std::chrono::duration<double> idle);

 private:
  void list_folder();
  /// Empty if the file is not whole; `fault_` then says why.
  [[nodiscard]] std::optional<Arrival> read(const std::filesystem::path& path, bool is_last_try);

  std::filesystem::path folder_;
  std::optional<io::StrainMeasure> measure_;
  Warn warn_;
  std::unordered_set<std::string> seen_;
  std::set<std::pair<std::vector<double>, std::filesystem::path>> waiting_;  ///< By the numbers in their names.
  std::optional<measurement::DicStage> before_;
  bool ends_with_line_break_ = true;
  std::string fault_;
};

}  // namespace sheetlab::forming
