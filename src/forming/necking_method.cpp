#include "forming/necking_method.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/parallel.hpp"

namespace sheetlab::forming {

using FindLimits = std::remove_pointer_t<decltype(NeckingMethod::find)>;
FindLimits siamese_limits, line_fit_limits, section_limits, correlation_limits, hog_svm_limits, rate_ratio_limits;

std::span<const NeckingMethod> necking_methods() {
  static constexpr std::array all{
      NeckingMethod{"siamese", siamese_limits}, NeckingMethod{"line-fit", line_fit_limits},
      NeckingMethod{"section", section_limits}, NeckingMethod{"correlation", correlation_limits},
      NeckingMethod{"hog-svm", hog_svm_limits}, NeckingMethod{"rate-ratio", rate_ratio_limits},
  };
  return all;
}

std::vector<Finding> one_by_one(std::span<const Specimen> repeats,
                                const std::function<Finding(const Specimen&)>& find) {
  std::vector<Finding> findings(repeats.size());
  parallel_for(repeats.size(), [&](std::size_t i) { findings[i] = find(repeats[i]); });
  return findings;
}

std::vector<NeckingMethod> necking_methods(const std::vector<std::string>& names) {
  std::vector<NeckingMethod> chosen;
  std::vector<std::string> unknown = names;
  std::string known;
  for (const NeckingMethod& method : necking_methods()) {
    known += std::string(known.empty() ? "" : ", ") + method.name;
    if (std::erase(unknown, method.name) > 0 || names.empty()) {
      chosen.push_back(method);
    }
  }
  if (!unknown.empty()) {
    throw InputError(
        {.problem = "there is no necking method '" + unknown.front() + "'", .cure = "choose from " + known});
  }
  return chosen;
}

}  // namespace sheetlab::forming
