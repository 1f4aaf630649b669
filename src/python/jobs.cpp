// A job runs on a thread of its own. Python's thread waits without the GIL, and wakes for signals and callbacks.
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <condition_variable>
#include <future>
#include <thread>
#include <utility>

#include "cli/run.hpp"
#include "core/job.hpp"
#include "python/bindings.hpp"

namespace sheetlab::python {
namespace nb = nanobind;
namespace {

struct Event {
  std::string text;  ///< A progress label, or a line of `watch`.
  bool is_line = false;
  std::size_t done = 0;
  std::size_t total = 0;
};

class Mailbox {
 public:
  void post(Event event) {
    const std::scoped_lock lock(guard_);
    events_.push_back(std::move(event));
    changed_.notify_one();
  }

  void close() {
    const std::scoped_lock lock(guard_);
    is_closed_ = true;
    changed_.notify_one();
  }

  /// What came within a short while, and whether that was the last.
  std::pair<std::vector<Event>, bool> collect() {
    const nb::gil_scoped_release release;
    std::unique_lock lock(guard_);
    changed_.wait_for(lock, std::chrono::milliseconds(50), [&] { return is_closed_ || !events_.empty(); });
    return {std::exchange(events_, {}), is_closed_};
  }

 private:
  std::mutex guard_;
  std::condition_variable changed_;
  std::vector<Event> events_;
  bool is_closed_ = false;
};

nb::bytes bytes_of(const std::string& text) { return nb::bytes(text.data(), text.size()); }

void relay(Mailbox& mailbox, const nb::object& on_progress, const nb::object& on_line) {
  for (bool is_over = false; !is_over;) {
    std::vector<Event> events;
    std::tie(events, is_over) = mailbox.collect();
    for (const Event& event : events) {
      event.is_line ? on_line(event.text) : on_progress(event.text, event.done, event.total);
    }
    if (PyErr_CheckSignals() != 0) {
      throw nb::python_error();
    }
  }
}

nb::tuple run(const std::vector<nb::bytes>& words, const nb::object& on_progress, const nb::object& on_line) {
  std::vector<std::string> arguments(words.size());
  std::ranges::transform(words, arguments.begin(),
                         [](const nb::bytes& word) { return std::string(word.c_str(), word.size()); });
  Mailbox mailbox;
  JobControl control;
  if (!on_progress.is_none()) {
    control.on_progress = [&](const std::string& label, std::size_t done, std::size_t total) {
      mailbox.post({label, false, done, total});
    };
  }
  std::packaged_task<api::Outcome()> task([&] {
    const JobScope scope(&control);
    return cli::execute(arguments, [&](const std::string& line) { mailbox.post({line, true}); });
  });
  auto outcome = task.get_future();
  std::thread worker([&] {
    task();
    mailbox.close();
  });
  try {
    relay(mailbox, on_progress, on_line);
  } catch (...) {
    control.should_stop = true;
    const nb::gil_scoped_release release;
    worker.join();
    throw;
  }
  worker.join();
  const auto [json, summary, files] = outcome.get();
  nb::dict by_name;
  for (const io::File& file : files) {
    by_name[file.path.c_str()] = bytes_of(file.bytes);
  }
  return nb::make_tuple(bytes_of(json), bytes_of(summary), by_name);
}

}  // namespace

void bind_jobs(nb::module_& module) {
  module.def("run", run, nb::arg("arguments"), nb::arg("on_progress").none(), nb::arg("on_line"));
}

}  // namespace sheetlab::python
