#include "api/method_request.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "indentation/indent_model.hpp"
#include "io/rig_file.hpp"

namespace sheetlab::api {

Method::Method(const MethodRequest& request, measurement::Rig rig, std::uint64_t seed, Inputs& inputs)
    : estimator_(indentation::find_estimator(request.name)),
      rig_(std::move(rig)),
      options_{.seed = seed, .law = request.law} {
  if (request.law != MethodRequest{}.law && estimator_.name != "inverse-fe") {
    throw InputError({.problem = "only inverse-fe fits a law of your choice",
                      .cure = "add --method inverse-fe, or leave --law out"});
  }
  if (estimator_.shipped_model != nullptr) {
    model_ = std::make_shared<indentation::IndentModel>(
        request.model.empty() ? indentation::shipped_indent_model(estimator_.shipped_model(rig_))
                              : indentation::decode_model(inputs.read(request.model)));
    options_.model = model_.get();
  } else if (!request.model.empty()) {
    throw InputError({.problem = "the method " + request.name + " takes no model", .cure = "leave --model out"});
  }
}

indentation::IndentResult Method::estimate(const indentation::Evidence& evidence) const {
  indentation::IndentResult result = estimator_.estimate(evidence, rig_, options_);
  result.flow.method = estimator_.name;
  return result;
}

void Method::record(Json& result) const {
  result["model"] = model_ ? Json{{"name", model_->name}, {"sha256", model_->sha256}} : Json();
  if (model_ && !model_->images_sha256.empty()) {
    result["model"]["images_sha256"] = model_->images_sha256;
  }
  result["options"].update({{"method", estimator_.name}, {"law", options_.law}, {"rig", io::to_toml(rig_)}});
}

measurement::Rig load_rig_for(const MethodRequest& method, const RigRequest& rig, Inputs& inputs) {
  return load_rig(rig, inputs, indentation::find_estimator(method.name).shipped_model != nullptr);
}

}  // namespace sheetlab::api
