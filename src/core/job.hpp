#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>

namespace sheetlab {

/// How a caller steers a running job. It reaches every task that the job starts.
struct JobControl {
  std::atomic<bool> should_stop = false;  ///< Any thread may set it.
  /// Replaces the progress bar. It is called from any thread, about ten times a second and at the end.
  std::function<void(const std::string& label, std::size_t done, std::size_t total)> on_progress;
};

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("the job was interrupted") {}
};

/// Null outside a job.
[[nodiscard]] const JobControl* current_job();

/// Throws Interrupted if the caller has asked the job to stop. Parallel loops and progress bars do this themselves.
void stop_if_interrupted();

/// Makes a job the current one of this thread for a while.
class JobScope {
 public:
  explicit JobScope(const JobControl* job);
  JobScope(const JobScope&) = delete;
  JobScope& operator=(const JobScope&) = delete;
  ~JobScope();

 private:
  const JobControl* outer_;
};

}  // namespace sheetlab
