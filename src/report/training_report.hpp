#pragma once

#include "indentation/training/image_training.hpp"
#include "indentation/training/paper_training.hpp"
#include "indentation/training/surrogate_training.hpp"
#include "report/page.hpp"

namespace sheetlab::report {

[[nodiscard]] Json errors_json(const std::map<std::string, indentation::NetworkErrors>& errors);
[[nodiscard]] TextTable errors_table(const std::map<std::string, indentation::NetworkErrors>& errors);

[[nodiscard]] Json training_json(const indentation::PaperTraining& training);
[[nodiscard]] Json training_json(const indentation::SurrogateTraining& training);
[[nodiscard]] std::string training_summary(const indentation::PaperTraining& training);
[[nodiscard]] std::string training_summary(const indentation::SurrogateTraining& training);

[[nodiscard]] Json training_json(const indentation::ImageTraining& training);
[[nodiscard]] std::string training_summary(const std::string& kind, const indentation::ImageTraining& training);

}  // namespace sheetlab::report
