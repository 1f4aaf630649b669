#include "learn/one_class_svm.hpp"

#include <libsvm/svm.h>

#include <memory>
#include <mutex>

namespace sheetlab::learn {
namespace {

std::vector<svm_node> nodes_of(const Eigen::VectorXd& sample) {
  std::vector<svm_node> nodes(sample.size() + 1, {-1, 0.0});
  for (int i = 0; i < sample.size(); ++i) {
    nodes[i] = {i + 1, sample[i]};
  }
  return nodes;
}

}  // namespace

std::vector<double> one_class_scores(const Eigen::MatrixXd& normal, const Eigen::MatrixXd& queries,
                                     const OneClassOptions& options) {
  static std::once_flag silenced;
  std::call_once(silenced, [] { svm_set_print_string_function([](const char* /*text*/) {}); });
  std::vector<std::vector<svm_node>> samples(normal.cols());
  std::vector<svm_node*> rows(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = nodes_of(normal.col(static_cast<Eigen::Index>(i)));
    rows[i] = samples[i].data();
  }
  std::vector<double> labels(samples.size(), 1.0);
  const svm_problem problem{static_cast<int>(samples.size()), labels.data(), rows.data()};
  const svm_parameter parameters{.svm_type = ONE_CLASS,
                                 .kernel_type = RBF,
                                 .gamma = options.gamma,
                                 .cache_size = 40.0,
                                 .eps = 1e-5,
                                 .nu = options.outlier_share,
                                 .shrinking = 1};
  const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &parameters), destroy);
  std::vector<double> scores(queries.cols());
  for (Eigen::Index i = 0; i < queries.cols(); ++i) {
    svm_predict_values(model.get(), nodes_of(queries.col(i)).data(), &scores[i]);
  }
  return scores;
}

}  // namespace sheetlab::learn
