#pragma once

#include "api/train_indent.hpp"
#include "indentation/training/image_training.hpp"
#include "indentation/training/training_options.hpp"

namespace sheetlab::api {

/// The paper's image networks by kind of image, from the request's labels or from rendered images.
[[nodiscard]] std::map<std::string, indentation::ImageTraining> train_images(const TrainIndentRequest& request,
                                                                             const measurement::Rig& rig,
                                                                             indentation::TrainingOptions options,
                                                                             Inputs& inputs);

}  // namespace sheetlab::api
