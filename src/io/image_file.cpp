#include "io/image_file.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

#include "io/binary.hpp"
#include "io/tiff/tiff.hpp"

namespace sheetlab::io {
using measurement::Image;
namespace {

/// Feeds the decoder. It pads a cut-off JPEG or BMP without a word, so this notes a read past the end.
struct Feed {
  std::string_view rest;
  bool ran_dry = false;

  static int read(void* self, char* target, int size) {
    Feed& feed = *static_cast<Feed*>(self);
    feed.ran_dry = feed.ran_dry || feed.rest.empty();
    const std::size_t count = feed.rest.copy(target, size);
    feed.rest.remove_prefix(count);
    return static_cast<int>(count);
  }
  static void skip(void* self, int count) {
    std::string_view& rest = static_cast<Feed*>(self)->rest;
    rest.remove_prefix(std::min<std::size_t>(count, rest.size()));
  }
  static int is_at_end(void* self) { return static_cast<int>(static_cast<Feed*>(self)->rest.empty()); }
};

}  // namespace

bool has_image_signature(const File& file) {
  const std::string_view bytes = file.bytes;
  const bool is_bmp = bytes.starts_with("BM") && bytes.substr(0, 18).ends_with(std::string(3, '\0'));
  return bytes.starts_with("\x89PNG") || bytes.starts_with("\xff\xd8\xff") || is_bmp || is_tiff(file);
}

Image read_image(const File& file) {
  if (!has_image_signature(file)) {
    throw InputError(
        {.file = file.path, .problem = "the file is no image", .cure = "give a PNG, JPEG, TIFF or BMP file"});
  }
  if (is_tiff(file)) {
    return read_tiff(file);
  }
  const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::is_at_end};
  Image image{.source = file.path.string()};
  int stored_channels = 0;
  Feed feed{file.bytes};
  if (stbi_info_from_callbacks(&callbacks, &feed, &image.columns, &image.rows, &stored_channels) == 0) {
    fail_as_damaged(file, "its header is unreadable, or of a rare variant (save it as PNG)");
  }
  // A BMP stored from the top down states a negative height.
  check_grid_size(file, image.columns, std::abs(static_cast<double>(image.rows)));
  image.channels = stored_channels >= 3 ? 3 : 1;
  feed = {file.bytes};
  const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> samples(
      stbi_load_16_from_callbacks(&callbacks, &feed, &image.columns, &image.rows, &stored_channels, image.channels),
      stbi_image_free);
  if (!samples || feed.ran_dry) {
    fail_as_damaged(file, "its pixels are incomplete, or packed in a rare way (save it as PNG)");
  }
  image.samples.assign(samples.get(),
                       samples.get() + static_cast<std::size_t>(image.columns) * image.rows * image.channels);
  return image;
}

std::string to_png(const Image& image) {
  std::vector<std::uint8_t> bytes(image.samples.size());
  std::ranges::transform(image.samples, bytes.begin(), [](int sample) { return (sample + 128) / 257; });
  std::string png;
  const auto append = [](void* target, void* data, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
  };
  ensure(stbi_write_png_to_func(append, &png, image.columns, image.rows, image.channels, bytes.data(), 0) != 0,
         "an image can be encoded");
  return png;
}

}  // namespace sheetlab::io
