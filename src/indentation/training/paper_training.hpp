#pragma once

#include <map>

#include "indentation/paper/paper_network.hpp"
#include "indentation/training/run_store.hpp"
#include "indentation/training/training_options.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

struct PaperTraining {
  std::map<std::string, PaperNetwork> networks;
  std::map<std::string, NetworkErrors> errors;
  RunCounts runs;
};

/// Simulates materials from the rig's prior, measures them in a virtual lab, splits them 8:1:1 and trains on the curve
/// and on the profile. Throws Refusal if too few runs succeed.
[[nodiscard]] PaperTraining train_paper_networks(const measurement::Rig& rig, const TrainingOptions& options);

}  // namespace sheetlab::indentation
