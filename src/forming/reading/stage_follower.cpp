#include "forming/reading/stage_follower.hpp"

#include <charconv>
#include <thread>
#include <utility>

#include "core/errors.hpp"
#include "core/job.hpp"
#include "forming/reading/recording.hpp"

namespace sheetlab::forming {
namespace fs = std::filesystem;
using namespace std::chrono_literals;
namespace {

constexpr auto poll_interval = 500us;
/// A file that has not grown for so long, while later ones have come, will not grow any more.
constexpr auto patience = 1s;

std::vector<double> numbers_in(const std::string& name) {
  std::vector<double> numbers;
  for (std::size_t place = 0; (place = name.find_first_of("0123456789", place)) != std::string::npos;) {
    const char* end = name.data() + name.size();
    place =
        std::from_chars(name.data() + place, end, numbers.emplace_back(), std::chars_format::fixed).ptr - name.data();
  }
  return numbers;
}

}  // namespace

StageFollower::StageFollower(fs::path folder, std::optional<io::StrainMeasure> measure, Warn warn)
    : folder_(std::move(folder)), measure_(measure), warn_(std::move(warn)) {}

void StageFollower::list_folder() {
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (seen_.insert(entry->path().native()).second && may_be_stage_file(entry->path())) {
      waiting_.emplace(numbers_in(entry->path().stem()), entry->path());
    }
  }
  if (error) {
    throw InputError({.file = folder_,
                      .problem = "cannot read the folder: " + error.message(),
                      .cure = "give the folder into which the DIC system writes"});
  }
}

std::optional<StageFollower::Arrival> StageFollower::read(const fs::path& path, bool is_last_try) {
  const auto began = Clock::now();
  try {
    const io::File file = io::read_file(path);
    const bool has_line_break = file.bytes.ends_with('\n') || file.bytes.ends_with('\r');
    io::DicStageFile content = io::read_dic_stage(file, measure_);
    const bool may_go_on =
        content.stage.facets.empty() || (content.dialect != "Istra4D" && ends_with_line_break_ && !has_line_break);
    if ((may_go_on && !is_last_try) || (before_ && ends_before(content.stage, *before_))) {
      fault_ = Fault{path, 0, "the file ends before the field does", "it seems cut off"}.message();
      return std::nullopt;
    }
    ends_with_line_break_ = has_line_break;
    return Arrival{path, file.bytes.size(), std::move(content.stage), began};
  } catch (const InputError& error) {
    fault_ = error.what();
    return std::nullopt;
  }
}

std::optional<StageFollower::Arrival> StageFollower::next(std::chrono::duration<double> idle) {
  auto last_change = Clock::now();
  std::pair<fs::path, std::uintmax_t> tried;
  for (bool is_first_look = true;; is_first_look = false) {
    const auto now = Clock::now();
    if (waiting_.empty() || !is_first_look) {
      list_folder();
    }
    const bool is_idle = now - last_change > idle;
    if (!waiting_.empty()) {
      const fs::path path = waiting_.begin()->second;
      std::error_code gone;
      const std::pair state{path, fs::file_size(path, gone)};
      const bool has_changed = state != std::exchange(tried, state);
      last_change = has_changed ? now : last_change;
      const bool is_last_try =
          !has_changed && (is_idle || gone || (waiting_.size() > 1 && now - last_change > patience));
      auto arrival = has_changed || is_last_try ? read(path, is_last_try) : std::nullopt;
      if (arrival || is_last_try) {
        waiting_.erase(waiting_.begin());
        if (arrival && !(before_ && arrival->stage.stage <= before_->stage)) {
          before_ = arrival->stage;
          return arrival;
        }
        warn_("a stage was left out: " + (arrival ? path.string() + " comes after a later stage" : fault_));
        continue;
      }
    } else if (is_idle) {
      return std::nullopt;
    }
    stop_if_interrupted();
    // A long listing earns a long rest.
    std::this_thread::sleep_for(
        std::max<Clock::duration>(poll_interval, std::min<Clock::duration>(Clock::now() - now, 2ms)));
  }
}

}  // namespace sheetlab::forming
