#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

#include "core/job.hpp"

namespace sheetlab {

/// A progress bar on standard error, drawn only if that is a terminal. Any thread may advance it.
class Progress {
 public:
  Progress(std::string label, std::size_t total);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(std::size_t steps = 1);

 private:
  using Clock = std::chrono::steady_clock;
  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  const JobControl* job_;
  bool has_listener_;
  bool visible_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
  std::mutex guard_;
};

}  // namespace sheetlab
