#include "indentation/matrix_json.hpp"

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "io/json_file.hpp"
#include "io/model_file.hpp"

namespace sheetlab::indentation {

Json pack_matrix(const Eigen::MatrixXd& matrix) {
  return {{"rows", matrix.rows()},
          {"values", io::pack_floats(std::vector<float>(matrix.data(), matrix.data() + matrix.size()))}};
}

Eigen::MatrixXd unpack_matrix(const Json& json, Eigen::Index rows, Eigen::Index columns) {
  const std::vector<float> values = io::unpack_floats(json.at("values"));
  const Eigen::Index stored_rows = io::count_of(json.at("rows"));
  const Eigen::Index stored_columns = stored_rows > 0 ? std::ssize(values) / stored_rows : 0;
  if (stored_columns == 0 || stored_rows * stored_columns != std::ssize(values) || (rows >= 0 && rows != stored_rows) ||
      (columns >= 0 && columns != stored_columns) ||
      !Eigen::VectorXf::Map(values.data(), std::ssize(values)).allFinite()) {
    throw InputError({.problem = "the model is damaged", .cure = "train it again"});
  }
  return Eigen::MatrixXf::Map(values.data(), stored_rows, stored_columns).cast<double>();
}

}  // namespace sheetlab::indentation
