#include "io/tiff/tiff.hpp"

#include <map>

#include "io/binary.hpp"

namespace sheetlab::io {
using measurement::Image;
namespace {

enum class Tag {
  width = 256,
  length = 257,
  bits_per_sample = 258,
  compression = 259,
  photometric = 262,
  strip_offsets = 273,
  samples_per_pixel = 277,
  rows_per_strip = 278,
  strip_byte_counts = 279,
  planar_configuration = 284,
  predictor = 317,
  colour_map = 320,
  tile_width = 322,
  tile_length = 323,
  tile_offsets = 324,
  tile_byte_counts = 325,
  sample_format = 339
};

enum Photometric : unsigned { white_is_zero, black_is_zero, rgb, palette };

[[noreturn]] void fail_as_unsupported(const File& file, const std::string& what) {
  throw InputError({.file = file.path,
                    .problem = "sheetlab does not read TIFF with " + what,
                    .cure = "save it as PNG, or as plain TIFF with 8 or 16 bits"});
}

/// The integer tags of the first image.
class Directory {
 public:
  explicit Directory(const File& file)
      : file_(file), order_(file.bytes.starts_with("II") ? std::endian::little : std::endian::big) {
    if (number_at<std::uint16_t>(file, 2, order_) != 42) {
      fail_as_unsupported(file, "64-bit offsets");
    }
    const std::uint64_t start = number_at<std::uint32_t>(file, 4, order_);
    for (int i = 0; i < number_at<std::uint16_t>(file, start, order_); ++i) {
      const std::uint64_t entry = start + 2 + 12 * i;
      entries_[static_cast<Tag>(number_at<std::uint16_t>(file, entry, order_))] = entry;
    }
  }

  [[nodiscard]] std::endian order() const { return order_; }
  [[nodiscard]] bool has(Tag tag) const { return entries_.contains(tag); }
  [[nodiscard]] std::uint32_t value_or(Tag tag, std::uint32_t fallback) const {
    return has(tag) ? value(tag) : fallback;
  }

  [[nodiscard]] std::uint32_t value(Tag tag, std::uint64_t index = 0) const {
    constexpr int short_type = 3;
    const std::uint64_t entry = has(tag) ? entries_.at(tag) : 0;
    const std::uint64_t count = has(tag) ? number_at<std::uint32_t>(file_, entry + 4, order_) : 0;
    if (index >= count) {
      fail_as_damaged(file_, "its tag " + std::to_string(static_cast<int>(tag)) + " is incomplete");
    }
    const std::uint64_t size = number_at<std::uint16_t>(file_, entry + 2, order_) == short_type ? 2 : 4;
    const std::uint64_t first = count * size <= 4 ? entry + 8 : number_at<std::uint32_t>(file_, entry + 8, order_);
    return size == 2 ? number_at<std::uint16_t>(file_, first + 2 * index, order_)
                     : number_at<std::uint32_t>(file_, first + 4 * index, order_);
  }

 private:
  const File& file_;
  std::endian order_;
  std::map<Tag, std::uint64_t> entries_;
};

/// How the pixels are cut into blocks: tiles, or strips as wide as the image.
struct Blocks {
  bool are_tiles = false;
  std::size_t columns = 0;
  std::size_t rows = 0;
  std::size_t samples_per_pixel = 1;  ///< Within one block.
  std::size_t sample_bytes = 1;
};

/// Refuses a size that the file's bytes cannot hold, before any memory is spent on it.
void check_size(const File& file, const Blocks& blocks, const Image& image) {
  constexpr std::size_t best_compression = 4096;
  check_grid_size(file, static_cast<double>(blocks.columns), static_cast<double>(blocks.rows));
  const std::size_t padded_columns = (image.columns + blocks.columns - 1) / blocks.columns * blocks.columns;
  if (padded_columns * image.rows * blocks.samples_per_pixel * blocks.sample_bytes >
      best_compression * file.bytes.size()) {
    fail_as_damaged(file, "its pixels are incomplete");
  }
}

std::vector<std::uint16_t> read_block(const File& file, const Directory& tags, const Blocks& blocks, std::size_t index,
                                      std::size_t rows) {
  const std::size_t row_samples = blocks.columns * blocks.samples_per_pixel;
  const std::size_t size = rows * row_samples * blocks.sample_bytes;
  const auto bytes =
      unpack_tiff_block(bytes_at(file, tags.value(blocks.are_tiles ? Tag::tile_offsets : Tag::strip_offsets, index),
                                 tags.value(blocks.are_tiles ? Tag::tile_byte_counts : Tag::strip_byte_counts, index)),
                        tags.value_or(Tag::compression, 1), size);
  if (!bytes) {
    fail_as_unsupported(file, "this compression");
  }
  if (bytes->size() < size) {
    fail_as_damaged(file, "its pixels are incomplete");
  }
  const bool holds_differences = tags.value_or(Tag::predictor, 1) == 2;
  std::vector<std::uint16_t> samples(rows * row_samples);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const char* place = bytes->data() + i * blocks.sample_bytes;
    const unsigned before =
        holds_differences && i % row_samples >= blocks.samples_per_pixel ? samples[i - blocks.samples_per_pixel] : 0;
    samples[i] = blocks.sample_bytes == 2 ? before + number_at<std::uint16_t>(place, tags.order())
                                          : (before + number_at<std::uint8_t>(place)) % 256;
  }
  return samples;
}

/// Fills the image with the samples as stored. A plane holds all channels, or one.
void read_samples(const File& file, const Directory& tags, const Blocks& blocks, Image& image) {
  const std::size_t columns = image.columns;
  const std::size_t rows = image.rows;
  const std::size_t channels = image.channels;
  const std::size_t plane_channels = std::min(blocks.samples_per_pixel, channels);
  image.samples.resize(columns * rows * channels);
  std::size_t index = 0;
  for (std::size_t plane = 0; plane < channels; plane += plane_channels) {
    for (std::size_t top = 0; top < rows; top += blocks.rows) {
      for (std::size_t left = 0; left < columns; left += blocks.columns) {
        const std::size_t height = std::min(blocks.rows, rows - top);
        const std::vector<std::uint16_t> block = read_block(file, tags, blocks, index++, height);
        for (std::size_t y = 0; y < height; ++y) {
          for (std::size_t x = 0; x < std::min(blocks.columns, columns - left); ++x) {
            std::copy_n(&block[(y * blocks.columns + x) * blocks.samples_per_pixel], plane_channels,
                        &image.samples[((top + y) * columns + left + x) * channels + plane]);
          }
        }
      }
    }
  }
}

void apply_palette(const Directory& tags, std::size_t colours, Image& image) {
  std::vector<std::uint16_t> table(3 * colours);
  for (std::size_t i = 0; i < table.size(); ++i) {
    table[i] = tags.value(Tag::colour_map, i);
  }
  std::vector<std::uint16_t> samples;
  for (const std::uint16_t index : image.samples) {
    samples.insert(samples.end(), {table[index], table[colours + index], table[2 * colours + index]});
  }
  image.samples = std::move(samples);
  image.channels = 3;
}

}  // namespace

bool is_tiff(const File& file) {
  using namespace std::string_view_literals;
  return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                             [&](std::string_view start) { return file.bytes.starts_with(start); });
}

Image read_tiff(const File& file) {
  const Directory tags(file);
  const std::uint32_t bits = tags.value_or(Tag::bits_per_sample, 1);
  const std::uint32_t photometric = tags.value_or(Tag::photometric, black_is_zero);
  const std::uint32_t samples = tags.value_or(Tag::samples_per_pixel, 1);
  if ((bits != 8 && bits != 16) || tags.value_or(Tag::sample_format, 1) != 1 || tags.value_or(Tag::predictor, 1) > 2) {
    fail_as_unsupported(file, "this type of sample");
  }
  if (photometric > palette || samples > 4 || samples < (photometric == rgb ? 3 : 1)) {
    fail_as_unsupported(file, "this colour space");
  }
  check_grid_size(file, tags.value(Tag::width), tags.value(Tag::length));
  Image image{.source = file.path.string(),
              .columns = static_cast<int>(tags.value(Tag::width)),
              .rows = static_cast<int>(tags.value(Tag::length)),
              .channels = photometric == rgb ? 3 : 1};
  const std::uint32_t strip_rows = std::min<std::uint32_t>(tags.value_or(Tag::rows_per_strip, image.rows), image.rows);
  const Blocks blocks{.are_tiles = tags.has(Tag::tile_width),
                      .columns = tags.value_or(Tag::tile_width, image.columns),
                      .rows = tags.value_or(Tag::tile_length, strip_rows),
                      .samples_per_pixel = tags.value_or(Tag::planar_configuration, 1) == 1 ? samples : 1,
                      .sample_bytes = bits / 8};
  check_size(file, blocks, image);
  read_samples(file, tags, blocks, image);
  if (photometric == palette) {
    apply_palette(tags, std::size_t{1} << bits, image);
    return image;
  }
  for (std::uint16_t& sample : image.samples) {
    const int level = bits == 8 ? sample * 257 : sample;
    sample = photometric == white_is_zero ? Image::white - level : level;
  }
  return image;
}

}  // namespace sheetlab::io
