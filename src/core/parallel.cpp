#include "core/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "core/job.hpp"

namespace sheetlab {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  std::mutex guard;
  std::atomic<std::size_t> first_failure = count;
  std::exception_ptr failure;
  const JobControl* job = current_job();
  // Isolation keeps a waiting thread from starting an outer task, whose memory would pile up on its own.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
      if (index > first_failure) {
        return;
      }
      try {
        const JobScope scope(job);
        stop_if_interrupted();
        body(index);
      } catch (...) {
        const std::scoped_lock lock(guard);
        if (index < first_failure) {
          first_failure = index;
          failure = std::current_exception();
        }
      }
    });
  });
  if (failure) {
    std::rethrow_exception(failure);
  }
}

void with_threads(int threads, const std::function<void()>& job) {
  const int cores = tbb::info::default_concurrency();
  const JobControl* control = current_job();
  tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute([&] {
    const JobScope scope(control);
    job();
  });
}

}  // namespace sheetlab
