#include "io/safetensors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/errors.hpp"
#include "io/json.hpp"
#include "io/json_file.hpp"

namespace sheetlab::io {

std::vector<float> read_tensor(const File& file, const std::string& name, const std::vector<std::size_t>& shape) {
  const auto fault = [&](const std::string& problem) {
    return InputError({.file = file.path, .problem = problem, .cure = "fetch the whole model.safetensors again"});
  };
  std::string_view rest = file.bytes;
  std::uint64_t header_bytes = 0;
  std::memcpy(&header_bytes, rest.data(), std::min(rest.size(), sizeof header_bytes));
  rest.remove_prefix(std::min(rest.size(), sizeof header_bytes));
  try {
    const std::string_view text = rest.substr(0, header_bytes);
    const Json header = has_modest_shape(text, false) ? Json::parse(text) : Json();
    rest.remove_prefix(std::min<std::size_t>(rest.size(), header_bytes));
    if (!header.contains(name) || header[name].at("dtype") != "F32" || header[name].at("shape") != Json(shape)) {
      throw fault("there is no float32 tensor '" + name + "' of shape " + Json(shape).dump());
    }
    std::vector<float> values(std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()));
    const std::size_t begin = count_of(header[name].at("data_offsets").at(0));
    const std::size_t end = count_of(header[name].at("data_offsets").at(1));
    if (begin > end || end > rest.size() || end - begin != values.size() * sizeof(float)) {
      throw fault("the tensor '" + name + "' is cut off");
    }
    std::memcpy(values.data(), rest.data() + begin, end - begin);
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
      throw fault("the tensor '" + name + "' is damaged");
    }
    return values;
  } catch (const Json::exception&) {
    throw fault("this is no safetensors file");
  }
}

}  // namespace sheetlab::io
