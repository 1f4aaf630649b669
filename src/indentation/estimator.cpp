#include "indentation/estimator.hpp"

#include <fmt/core.h>

#include <array>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "indentation/bayes/bayes_estimator.hpp"
#include "indentation/classic/inverse_fe.hpp"
#include "indentation/classic/tabor.hpp"
#include "indentation/paper/paper_estimator.hpp"

namespace sheetlab::indentation {
using measurement::Rig;

std::span<const Estimator> estimators() {
  static const std::array all{
      Estimator{"bayes", estimate_bayes,
                [](const Rig& rig) {
                  return std::string(rig.shape == measurement::TipShape::sphere ? "sphere" : "rockwell");
                }},
      Estimator{"paper", estimate_paper, [](const Rig& /*rig*/) { return std::string("paper"); }},
      Estimator{"tabor", estimate_tabor},
      Estimator{"inverse-fe", estimate_inverse_fe},
  };
  return all;
}

const Estimator& find_estimator(std::string_view name) {
  std::string names;
  for (const Estimator& estimator : estimators()) {
    if (estimator.name == lower_case(name)) {
      return estimator;
    }
    names += fmt::format(" {}", estimator.name);
  }
  throw InputError({.problem = fmt::format("the method '{}' is unknown", name), .cure = "use one of:" + names});
}

}  // namespace sheetlab::indentation
