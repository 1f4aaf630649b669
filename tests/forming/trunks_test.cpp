#include "forming/siamese/trunks.hpp"

#include <fmt/core.h>

#include <numeric>

#include "forming/siamese/model.hpp"
#include "io/model_file.hpp"
#include "support/support.hpp"

namespace sheetlab::forming {
namespace {

/// Each tensor counts up from 0.
io::File counting_safetensors() {
  std::string header;
  std::string data;
  const auto add = [&](const std::string& name, const std::string& shape, std::size_t count) {
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), 0.0F);
    header += fmt::format(R"({}"{}":{{"dtype":"F32","shape":[{}],"data_offsets":[{},{}]}})", header.empty() ? "{" : ",",
                          name, shape, data.size(), data.size() + 4 * count);
    data.append(reinterpret_cast<const char*>(values.data()), 4 * count);
  };
  std::size_t inputs = 3;
  for (const auto& [number, outputs] :
       {std::pair(0, 64UL), {2, 64}, {5, 128}, {7, 128}, {10, 256}, {12, 256}, {14, 256}}) {
    add(fmt::format("features.{}.weight", number), fmt::format("{},{},3,3", outputs, inputs), outputs * inputs * 9);
    add(fmt::format("features.{}.bias", number), std::to_string(outputs), outputs);
    inputs = outputs;
  }
  const std::uint64_t length = header.size() + 1;
  return {"model.safetensors", std::string(reinterpret_cast<const char*>(&length), 8) + header + "}" + data};
}

TEST(Vgg16, TakesTorchvisionsWeightsInItsOwnOrder) {
  learn::ConvNetwork network = make_trunk("vgg16");
  EXPECT_EQ(network.parameters.size(), 1'735'488U + 20'736U * 512U + 512U + 512U * 256U + 256U);
  io::File file = counting_safetensors();
  load_imagenet_weights(network, file);
  // Output 5, row 1, column 2, input 7 of the third convolution.
  EXPECT_EQ(network.parameters[network.layers[3].first_parameter + ((5 * 3 + 1) * 3 + 2) * 64 + 7],
            ((5 * 64 + 7) * 3 + 1) * 3 + 2);
  file.bytes.resize(file.bytes.size() - 1);
  EXPECT_THAT(testing::error_of([&] { load_imagenet_weights(network, file); }), ::testing::HasSubstr("cut off"));
  EXPECT_THROW(load_imagenet_weights(network, {"a", "abc"}), InputError);
}

TEST(NeckingModel, SurvivesSavingAndRefusesDamage) {
  io::File file = io::shipped_model("flc");
  EXPECT_TRUE(NeckingModel::decode(file).scale.calibrated);
  EXPECT_EQ(NeckingModel::decode(file).encode(), file.bytes);
  file.bytes.resize(file.bytes.size() / 2);
  EXPECT_THROW((void)NeckingModel::decode(file), InputError);
}

}  // namespace
}  // namespace sheetlab::forming
