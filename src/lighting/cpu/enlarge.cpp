#include "lighting/cpu/enlarge.hpp"

#include <cstring>

#include "lighting/frame/pixel_sources.hpp"

#define SIGHTLINE_KERNELS "lighting/cpu/enlarge_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void enlarge_row(const PreparedFrame& frame, const FloatGrid& texels, int y, const Channels& row) {
  constexpr std::ptrdiff_t border = ScreenLayout::half_border;
  const int width = frame.layout.width;
  const std::ptrdiff_t stride = texels.stride;
  const std::ptrdiff_t first = (y / 2 + border) * stride + border;
  const float* const from[3] = {texels.channels.red + first, texels.channels.green + first,
                                texels.channels.blue + first};
  float* const to[3] = {row.red, row.green, row.blue};
  const auto blend = SIGHTLINE_FASTEST(blend_doubled);
  for (int c = 0; c < 3; ++c)
    blend(from[c], from[c] + (y % 2 == 0 ? -stride : stride), (width + 1) / 2, to[c]);

  const Color dark = frame.has_viewers ? frame.settings.unexplored : frame.settings.ambient;
  const std::uint8_t* const sources = &frame.pixel_sources[((y + 2 * border) * texels.width + border) * 2];
  // Most pixels are blended, so look at eight at once. The border leaves room to read past the last.
  for (int start = 0; start < width; start += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, sources + start, sizeof eight);
    for (int x = start; eight != 0 && x < width; ++x, eight >>= 8) {
      const std::uint8_t source = sources[x];
      if (source == pixel_source::blended) continue;
      if (source == pixel_source::none) {
        for (int c = 0; c < 3; ++c) to[c][x] = std::min(from[c][x / 2], dark[c]);
        continue;
      }
      const std::ptrdiff_t texel = pixel_source::dy_of(source) * stride + x / 2 + pixel_source::dx_of(source);
      for (int c = 0; c < 3; ++c) to[c][x] = from[c][texel];
    }
  }
}

}  // namespace sightline::detail::lighting
