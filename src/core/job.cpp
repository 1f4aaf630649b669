#include "core/job.hpp"

#include <utility>

namespace sheetlab {
namespace {

thread_local const JobControl* job_of_thread = nullptr;

}  // namespace

const JobControl* current_job() { return job_of_thread; }

void stop_if_interrupted() {
  if (job_of_thread != nullptr && job_of_thread->should_stop) {
    throw Interrupted();
  }
}

JobScope::JobScope(const JobControl* job) : outer_(std::exchange(job_of_thread, job)) {}

JobScope::~JobScope() { job_of_thread = outer_; }

}  // namespace sheetlab
