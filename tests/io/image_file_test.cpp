#include "io/image_file.hpp"

#include "support/support.hpp"

namespace sheetlab::io {
namespace {

File sample(const std::string& name) { return read_file(testing::source_dir() / "tests/io/files" / name); }

/// Against the pattern that files/make.py draws, in steps of 8 bits.
int largest_error(const measurement::Image& image, bool is_colour) {
  int error = 0;
  for (int i = 0; i < std::ssize(image.samples); ++i) {
    const int x = i / image.channels % image.columns;
    const int y = i / image.channels / image.columns;
    const int expected = std::array{5 * x, 7 * y, x * y % 251}[is_colour ? i % 3 : 2];
    error = std::max(error, (std::abs(image.samples[i] - 257 * expected) + 256) / 257);
  }
  return error;
}

TEST(ImageFile, ReadsWhatOtherProgramsWrite) {
  for (const std::string name :
       {"colour.bmp", "colour-alpha.png", "colour-lzw.tif", "colour-lzw-predictor.tif", "colour-planes.tif",
        "grey-16.png", "grey.jpg", "grey-packbits.tif", "grey-palette.tif", "grey-16-tiles.tif", "grey-inverted.tif"}) {
    const auto image = read_image(sample(name));
    ASSERT_EQ(image.samples.size(), 40 * 36 * image.channels) << name;
    EXPECT_EQ(image.columns, 40) << name;
    const int allowed = name.ends_with(".jpg") ? 2 : static_cast<int>(name == "grey-palette.tif");
    EXPECT_LE(largest_error(image, name.starts_with("colour")), allowed) << name;
  }
}

TEST(ImageFile, ReadsItsOwnPng) {
  const auto image = read_image(sample("colour.bmp"));
  EXPECT_EQ(read_image({"a.png", to_png(image)}).samples, image.samples);
}

TEST(ImageFile, RefusesAHugeImageFromItsHeader) {
  File file = sample("colour.bmp");
  file.bytes.replace(18, 8, std::string("\xe0\x2e\0\0\xe0\x2e\0\0", 8));  // 12000 x 12000
  EXPECT_THAT(testing::error_of([&] { static_cast<void>(read_image(file)); }), ::testing::HasSubstr("100 million"));
}

}  // namespace
}  // namespace sheetlab::io
