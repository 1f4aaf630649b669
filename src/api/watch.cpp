#include "api/watch.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "core/shell_command.hpp"
#include "forming/live.hpp"
#include "forming/reading/stage_follower.hpp"
#include "io/model_file.hpp"

namespace sheetlab::api {
using forming::Phase;
using forming::StageFollower;
namespace {

constexpr std::array phase_keys{"homogeneous", "transition", "necking", "fracture"};

/// The first stage has no other to be measured against, so it may have been taken half written.
class Test {
 public:
  Test(const forming::NeckingModel& model, std::optional<io::StrainMeasure> measure,
       const std::filesystem::path& folder)
      : live_(model, measure, folder), measure_(measure) {}

  forming::Verdict add(const StageFollower::Arrival& arrival) {
    if (stages_ == 0) {
      first_ = {arrival.path, arrival.bytes};
      try {
        live_.start(arrival.stage);
      } catch (const InputError&) {
        first_.second = 0;
      }
    }
    if (std::error_code gone;
        stages_ == 1 && std::filesystem::file_size(first_.first, gone) != first_.second && !gone) {
      live_.start(io::read_dic_stage(io::read_file(first_.first), measure_).stage);
    }
    return stages_++ == 0 ? forming::Verdict{} : live_.add(arrival.stage);
  }

 private:
  forming::LiveTest live_;
  std::optional<io::StrainMeasure> measure_;
  std::size_t stages_ = 0;
  std::pair<std::filesystem::path, std::uintmax_t> first_;
};

}  // namespace

Outcome watch(const WatchRequest& request) {
  require_range("the idle timeout in s", request.idle_timeout_s, 0.0, 1e6);
  Inputs inputs;
  const auto model =
      forming::NeckingModel::decode(request.model.empty() ? io::shipped_model("flc") : inputs.read(request.model));
  const auto measure = io::strain_measure_named(request.strain_measure);
  Json result{{"schema", "sheetlab.watch/1"},
              {"alarm_stage", nullptr},
              {"fractured", false},
              {"stages", Json::array()},
              {"warnings", Json::array()}};
  const auto warn = [&](const std::string& text) {
    result["warnings"].push_back(text);
    if (request.on_warning) {
      request.on_warning(text);
    }
  };
  Test test(model, measure, request.folder);
  StageFollower follower(request.folder, measure, warn);
  std::optional<ShellCommand> alarm;
  while (const auto arrival = follower.next(std::chrono::duration<double>(request.idle_timeout_s))) {
    const auto [phase, probability] = test.add(*arrival);
    const long stage = arrival->stage.stage.value_or(0);
    if (phase == Phase::necking && result["alarm_stage"].is_null()) {
      result["alarm_stage"] = stage;
      if (!request.on_necking.empty()) {
        alarm.emplace(request.on_necking);
      }
    }
    const std::chrono::duration<double, std::milli> latency = StageFollower::Clock::now() - arrival->reading_began;
    result["stages"].push_back({{"stage", stage},
                                {"phase", phase_keys.at(static_cast<std::size_t>(phase))},
                                {"necking_probability", std::round(1e4 * probability) / 1e4},
                                {"latency_ms", std::round(1e2 * latency.count()) / 1e2}});
    if (request.on_stage) {
      request.on_stage(result["stages"].back().dump());
    }
    if (phase == Phase::fracture) {
      result["fractured"] = true;
      break;
    }
  }
  if (const int status = alarm ? alarm->wait() : 0; status != 0) {
    warn(fmt::format("the command of --on-necking ended with status {}", status));
  }
  if (result["stages"].empty()) {
    warn("no stage came within the idle time");
  }
  result["options"] = {{"idle_timeout_s", request.idle_timeout_s}, {"on_necking", request.on_necking}};
  return deliver(std::move(result), "", {}, request.common, inputs);
}

}  // namespace sheetlab::api
