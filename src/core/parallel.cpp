#include "core/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/job.hpp"

namespace sheetlab {

namespace {

void run_lanes(std::size_t count, const std::function<void()>& lane) {
#ifdef SHEETLAB_PLAIN_THREADS
  std::vector<std::jthread> threads(count);
  std::ranges::generate(threads, [&] { return std::jthread(lane); });
#else
  // Isolation keeps a waiting thread from starting an outer task, whose memory would pile up on its own.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, [&](std::size_t) { lane(); }); });
#endif
}

}  // namespace

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body, std::size_t most_at_once) {
  std::mutex guard;
  std::atomic<std::size_t> first_failure = count;
  std::exception_ptr failure;
  const JobControl* job = current_job();
  const auto call = [&](std::size_t index) {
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
  };
  // Each lane takes the next index that is left, so that no thread ends up with a run of slow ones.
  std::atomic<std::size_t> next = 0;
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  const std::size_t lanes = std::min({count, threads, most_at_once > 0 ? most_at_once : count});
  run_lanes(lanes, [&] {
    for (std::size_t index = next++; index < count; index = next++) {
      call(index);
    }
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
