#pragma once

#include "api/train_flc.hpp"
#include "forming/siamese/examples.hpp"

namespace sheetlab::api {

/// The request's specimens that can be learned from, with their truth or labels, shuffled by the seed.
[[nodiscard]] std::vector<forming::Example> read_examples(const TrainFlcRequest& request, Inputs& inputs,
                                                          std::vector<std::string>& warnings);

}  // namespace sheetlab::api
