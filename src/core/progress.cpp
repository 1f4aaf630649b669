#include "core/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace sheetlab {

Progress::Progress(std::string label, std::size_t total)
    : label_(std::move(label)),
      total_(total),
      job_(current_job()),
      has_listener_(job_ != nullptr && job_->on_progress),
      visible_(!has_listener_ && total > 0 && isatty(STDERR_FILENO) == 1) {}

Progress::~Progress() {
  if (visible_) {
    std::fputs("\r\x1b[K", stderr);
  }
}

void Progress::advance(std::size_t steps) {
  stop_if_interrupted();
  if (!visible_ && !has_listener_) {
    return;
  }
  const std::scoped_lock lock(guard_);
  done_ = std::min(done_ + steps, total_);
  const auto now = Clock::now();
  if (done_ == 0 || (now - drawn_ < std::chrono::milliseconds(100) && !(has_listener_ && done_ == total_))) {
    return;
  }
  drawn_ = now;
  if (has_listener_) {
    job_->on_progress(label_, done_, total_);
    return;
  }
  constexpr std::size_t width = 30;
  const double left_s = std::chrono::duration<double>(now - start_).count() * static_cast<double>(total_ - done_) /
                        static_cast<double>(done_);
  fmt::print(stderr, "\r{} [{:<{}}] {}/{}, {:.0f} s left\x1b[K", label_, std::string(width * done_ / total_, '#'),
             width, done_, total_, left_s);
}

}  // namespace sheetlab
