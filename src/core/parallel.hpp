#pragma once

#include <cstddef>
#include <functional>

namespace sheetlab {

/// Calls body(0) to body(count - 1) on the allowed threads. If calls throw, the error of the lowest index comes out,
/// so that a message does not depend on the thread count.
/// `most_at_once` is for bodies that take much memory; 0 sets no limit.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body, std::size_t most_at_once = 0);

/// Runs `job` with at most `threads` threads; 0 means all cores.
void with_threads(int threads, const std::function<void()>& job);

}  // namespace sheetlab
