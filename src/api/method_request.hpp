#pragma once

#include <memory>

#include "api/outcome.hpp"
#include "api/rig_request.hpp"
#include "indentation/estimator.hpp"

namespace sheetlab::api {

struct MethodRequest {
  std::string name = "bayes";
  std::filesystem::path model;  ///< Empty takes the shipped one.
  std::string law = "voce";
};

/// An estimator with its model loaded, ready for any number of indents on one rig. Any thread may use it.
class Method {
 public:
  Method(const MethodRequest& request, measurement::Rig rig, std::uint64_t seed, Inputs& inputs);

  [[nodiscard]] indentation::IndentResult estimate(const indentation::Evidence& evidence) const;
  /// Null for a method that needs none.
  [[nodiscard]] const indentation::IndentModel* model() const { return model_.get(); }

  /// Adds "model", and the method and rig under "options".
  void record(Json& result) const;

 private:
  const indentation::Estimator& estimator_;
  measurement::Rig rig_;
  std::shared_ptr<const indentation::IndentModel> model_;
  indentation::EstimatorOptions options_;
};

/// The rig must have a prior if the method rests on a model.
[[nodiscard]] measurement::Rig load_rig_for(const MethodRequest& method, const RigRequest& rig, Inputs& inputs);

}  // namespace sheetlab::api
