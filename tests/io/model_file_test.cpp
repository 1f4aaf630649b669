#include "io/model_file.hpp"

#include <nlohmann/json.hpp>

#include "io/json_file.hpp"
#include "support/support.hpp"

namespace sheetlab::io {
namespace {

std::string error_in(const std::string& bytes) {
  return testing::error_of([&] {
    decode_model({"m", bytes}, "kind/1",
                 [](const Json& content) { EXPECT_EQ(unpack_floats(content.at("weights")).size(), 50); });
  });
}

TEST(ModelFile, NoticesAnyChangedWeight) {
  const std::string sound = encode_model("kind/1", {{"weights", pack_floats(std::vector(50, 1.0F))}});
  EXPECT_EQ(error_in(sound), "no error");
  for (std::size_t place = 0; place < 200; ++place) {
    std::string bytes = sound;
    bytes[place] ^= 1;
    EXPECT_THAT(error_in(bytes), ::testing::HasSubstr("damaged")) << place;
  }
}

TEST(ModelFile, RefusesACountThatIsNoWholeNumber) {
  const auto error_for = [](const Json& rows) {
    return testing::error_of([&] {
      decode_model({"m", encode_model("kind/1", {{"rows", rows}})}, "kind/1",
                   [](const Json& content) { EXPECT_EQ(count_of(content.at("rows")), 3); });
    });
  };
  EXPECT_EQ(error_for(3), "no error");
  EXPECT_THAT(error_for(3.7e34), ::testing::HasSubstr("damaged"));
  EXPECT_THAT(error_for(-3), ::testing::HasSubstr("damaged"));
}

TEST(ModelFile, RefusesEndlessNesting) {
  for (const char opening : {'\x81', '\x9f'}) {
    EXPECT_THAT(error_in(std::string(1'000'000, opening)), ::testing::HasSubstr("damaged"));
  }
}

}  // namespace
}  // namespace sheetlab::io
