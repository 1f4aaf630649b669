#include "learn/winograd.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/winograd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sheetlab::learn::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> d;
using Vector = hn::Vec<decltype(d)>;
constexpr int width = static_cast<int>(hn::MaxLanes(d));

/// A tile of 6 x 6 inputs gives 4 x 4 results. A block of tiles stays in the cache through all three steps.
constexpr int side = 6;
constexpr int places = side * side;
constexpr int step = 4;
constexpr int block_tiles = 25;
/// The sums of so many tiles and output channels fill the registers.
constexpr int tiles_at_once = 5;
constexpr int panel_vectors = width == 16 ? 4 : 2;
constexpr int panel = panel_vectors * width;
constexpr int line = 16;  ///< Floats in a line of the cache.

/// The padding keeps a tile's places from falling into one set of the cache.
constexpr int place_stride(int channels) { return block_tiles * channels + line; }

void load_weights(Winograd& convolution, const float* parameters) {
  const int inputs = convolution.layer.input.channels;
  const int outputs = convolution.layer.output.channels;
  if (!convolution.weights) {
    convolution.weights = hwy::AllocateAligned<float>((places * outputs + block_tiles / tiles_at_once * line) * inputs);
    convolution.inputs = hwy::AllocateAligned<float>(places * place_stride(inputs));
    convolution.products = hwy::AllocateAligned<float>(places * place_stride(outputs));
    std::fill_n(convolution.inputs.get(), places * place_stride(inputs), 0.0F);
  }
  const auto spread = [](const std::array<Vector, 3>& g) {
    const auto by = [](Vector value, float factor) { return value * hn::Set(d, factor); };
    const Vector even = by(g[0], 1.0F / 24) + by(g[2], 1.0F / 6);
    return std::array{by(g[0], 0.25F),
                      by(g[0] + g[1] + g[2], -1.0F / 6),
                      by(g[0] - g[1] + g[2], -1.0F / 6),
                      even + by(g[1], 1.0F / 12),
                      even - by(g[1], 1.0F / 12),
                      g[2]};
  };
  const auto by_output =
      hn::Iota(hn::RebindToSigned<decltype(d)>(), 0) * hn::Set(hn::RebindToSigned<decltype(d)>(), 9 * inputs);
  for (int output = 0; output < outputs; output += width) {
    for (int input = 0; input < inputs; ++input) {
      const auto tap = [&](int k) {
        return hn::GatherIndex(d, parameters + (output * 9 + k) * inputs + input, by_output);
      };
      const std::array rows{spread({tap(0), tap(1), tap(2)}), spread({tap(3), tap(4), tap(5)}),
                            spread({tap(6), tap(7), tap(8)})};
      float* target = &convolution.weights[(output / panel * inputs + input) * panel + output % panel];
      for (int x = 0; x < side; ++x) {
        const auto column = spread({rows[0][x], rows[1][x], rows[2][x]});
        for (int y = 0; y < side; ++y) {
          hn::Store(column[y], d, target + (y * side + x) * inputs * outputs);
        }
      }
    }
  }
}

HWY_INLINE std::array<Vector, side> transform_input(const std::array<Vector, side>& v) {
  const Vector two = hn::Set(d, 2.0F);
  const Vector four = hn::Set(d, 4.0F);
  const Vector near_even = hn::NegMulAdd(four, v[2], v[4]);
  const Vector near_odd = hn::NegMulAdd(four, v[1], v[3]);
  const Vector far_even = v[4] - v[2];
  const Vector far_odd = v[3] - v[1];
  return {hn::MulAdd(four, v[0] - v[2], far_even),
          near_even + near_odd,
          near_even - near_odd,
          hn::MulAdd(two, far_odd, far_even),
          hn::NegMulAdd(two, far_odd, far_even),
          hn::NegMulAdd(four, far_odd, v[5] - v[3])};
}

HWY_INLINE std::array<Vector, step> transform_products(const std::array<Vector, side>& m) {
  const Vector near_sum = m[1] + m[2];
  const Vector near_gap = m[1] - m[2];
  const Vector far_sum = m[3] + m[4];
  const Vector far_gap = m[3] - m[4];
  return {m[0] + near_sum + far_sum, hn::MulAdd(hn::Set(d, 2.0F), far_gap, near_gap),
          hn::MulAdd(hn::Set(d, 4.0F), far_sum, near_sum), hn::MulAdd(hn::Set(d, 8.0F), far_gap, near_gap + m[5])};
}

/// Applies a transform along the rows of a tile and then along its columns.
template <class Load, class Transform, class Store>
HWY_INLINE void transform_tile(const Load& load, const Transform& transform, const Store& store) {
  std::array<decltype(transform(std::array<Vector, side>())), side> rows;
#pragma GCC unroll 6
  for (int y = 0; y < side; ++y) {
    rows[y] = transform({load(y, 0), load(y, 1), load(y, 2), load(y, 3), load(y, 4), load(y, 5)});
  }
  constexpr int count = std::tuple_size_v<typename decltype(rows)::value_type>;
#pragma GCC unroll 6
  for (int x = 0; x < count; ++x) {
    const auto column = transform({rows[0][x], rows[1][x], rows[2][x], rows[3][x], rows[4][x], rows[5][x]});
#pragma GCC unroll 6
    for (int y = 0; y < count; ++y) {
      store(y, x, column[y]);
    }
  }
}

HWY_INLINE void multiply_panel(const float* inputs, int channels, const float* weights, const float* coming,
                               float* products, int outputs) {
  Vector sums[tiles_at_once * panel_vectors];
  std::fill_n(sums, tiles_at_once * panel_vectors, hn::Zero(d));
  for (int channel = 0; channel < channels; ++channel, weights += panel) {
    hwy::Prefetch(coming + channel * line);
#pragma GCC unroll 20
    for (int k = 0; k < tiles_at_once * panel_vectors; ++k) {
      sums[k] = hn::MulAdd(hn::Set(d, inputs[k / panel_vectors * channels + channel]),
                           hn::Load(d, weights + k % panel_vectors * width), sums[k]);
    }
  }
#pragma GCC unroll 20
  for (int k = 0; k < tiles_at_once * panel_vectors; ++k) {
    hn::Store(sums[k], d, products + k / panel_vectors * outputs + k % panel_vectors * width);
  }
}

void convolve_image(Winograd& convolution, const float* image, float* result) {
  const int rows = convolution.layer.input.height;
  const int columns = convolution.layer.input.width;
  const int inputs = convolution.layer.input.channels;
  const int outputs = convolution.layer.output.channels;
  const int tiles_across = (columns + step - 1) / step;
  const int tiles = tiles_across * ((rows + step - 1) / step);
  const auto is_inside = [&](int y, int x) { return y >= 0 && y < rows && x >= 0 && x < columns; };
  for (int first = 0; first < tiles; first += block_tiles) {
    const int count = std::min(block_tiles, tiles - first);
    for (int tile = 0; tile < count; ++tile) {
      const int top = (first + tile) / tiles_across * step - 1;
      const int left = (first + tile) % tiles_across * step - 1;
      for (int channel = 0; channel < inputs; channel += width) {
        float* target = &convolution.inputs[tile * inputs + channel];
        transform_tile(
            [&](int y, int x) {
              return is_inside(top + y, left + x)
                         ? hn::LoadU(d, image + ((top + y) * columns + left + x) * inputs + channel)
                         : hn::Zero(d);
            },
            transform_input,
            [&](int y, int x, Vector value) { hn::Store(value, d, target + (y * side + x) * place_stride(inputs)); });
      }
    }
    for (int place = 0; place < places; ++place) {
      for (int output = 0; output < outputs; output += panel) {
        const float* weights = &convolution.weights[(place * outputs + output) * inputs];
        // The weights come from main memory, so each pass over a panel fetches a part of the next.
        for (int tile = 0; tile < count; tile += tiles_at_once) {
          multiply_panel(&convolution.inputs[place * place_stride(inputs) + tile * inputs], inputs, weights,
                         weights + (panel + tile / tiles_at_once * line) * inputs,
                         &convolution.products[place * place_stride(outputs) + tile * outputs + output], outputs);
        }
      }
    }
    for (int tile = 0; tile < count; ++tile) {
      const int top = (first + tile) / tiles_across * step;
      const int left = (first + tile) % tiles_across * step;
      for (int channel = 0; channel < outputs; channel += width) {
        const float* source = &convolution.products[tile * outputs + channel];
        const Vector bias = hn::LoadU(d, convolution.biases + channel);
        transform_tile([&](int y, int x) { return hn::Load(d, source + (y * side + x) * place_stride(outputs)); },
                       transform_products,
                       [&](int y, int x, Vector value) {
                         if (is_inside(top + y, left + x)) {
                           hn::StoreU(hn::ZeroIfNegative(value + bias), d,
                                      result + ((top + y) * columns + left + x) * outputs + channel);
                         }
                       });
      }
    }
  }
}

}  // namespace sheetlab::learn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sheetlab::learn {

HWY_EXPORT(load_weights);
HWY_EXPORT(convolve_image);

Winograd::Winograd(const PlacedLayer& placed) : layer(placed) {}

bool Winograd::suits(const PlacedLayer& layer) {
  constexpr int widest_panel = 64;
  return layer.spec.kind == LayerSpec::Kind::convolution && layer.spec.kernel == 3 && layer.spec.stride == 1 &&
         layer.spec.relu && layer.input.channels % widest_panel == 0 && layer.output.channels % widest_panel == 0;
}

void Winograd::load(const float* parameters) {
  biases = parameters + layer.weights;
  HWY_DYNAMIC_DISPATCH(load_weights)(*this, parameters);
}

void Winograd::convolve(const float* image, float* result) {
  HWY_DYNAMIC_DISPATCH(convolve_image)(*this, image, result);
}

}  // namespace sheetlab::learn
#endif
