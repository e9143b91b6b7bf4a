// Puts the shadow of a light or a viewer on a canvas, as edges and slivers.
#pragma once

#include "lighting/frame/prepared_frame.hpp"

namespace sightline::detail::lighting {

/// What a PlacedLight points to, and scratch memory for making it.
struct PlacedShadow {
  std::vector<PlacedEdge> edges;
  std::vector<PlacedSliver> slivers;
  std::vector<std::uint64_t> crossings;
  std::vector<OutlinePoint> in_range;

  void fill(std::span<const OutlinePoint> outline, std::span<const Sliver> penumbras, bool in_texels,
            const Canvas& canvas, PlacedLight& light) {
    if (light.open && outline.empty()) {
      const glm::vec2 size(canvas.width + 2, canvas.height + 2);
      const OutlinePoint all[] = {{size / 2.0F + 0.3F}, {{-2, -2}}, {{size.x, -2}}, {size}, {{-2, size.y}}};
      return fill(all, {}, false, {canvas.width, canvas.height, {}}, light);
    }
    const Smoothing kind = penumbras.empty() || in_texels ? Smoothing::exact : Smoothing::ramp;
    place(outline, canvas, light.lamp.box, kind, edges);
    slivers.clear();
    slivers.reserve(std::bit_ceil(penumbras.size() * 3 / 2));
    for (const Sliver& sliver : penumbras) place(sliver, canvas, light.lamp.box, slivers);
    light.edges = edges;
    light.slivers = slivers;
    mark_crossings(light.words_in_row(), tiles_of(light.lamp.box));
    light.crossings = crossings.data();
  }

  /// Each item's bit is flipped in the row where it starts, and in the one after it ends. Carrying the flips
  /// down then sets it in the rows between.
  void mark_crossings(std::size_t words, PixelBox tiles) {
    const int rows = tiles.y1 - tiles.y0;
    crossings.reserve(std::bit_ceil(2 * words * (rows + 1)));
    crossings.assign(words * (rows + 1), 0);
    const auto mark = [=, bits = crossings.data()](std::size_t word, std::size_t item, int top, int bottom) {
      for (int row : {top / tile_side, bottom / tile_side + 1})
        bits[std::clamp(row - tiles.y0, 0, rows) * words + word] ^= std::uint64_t{1} << item % 64;
    };
    for (std::size_t i = 0; const PlacedEdge& edge : edges) {
      const std::size_t word = i / 64 * 3 + static_cast<std::size_t>(edge.smoothing);
      mark(word, i++, static_cast<int>(edge.top), static_cast<int>(edge.bottom));
    }
    for (std::size_t i = 0; i < slivers.size(); ++i)
      mark((edges.size() + 63) / 64 * 3 + i / 64, i, slivers[i].box.y0, slivers[i].box.y1 - 1);
    for (std::size_t i = words; i < words * rows; ++i) crossings[i] ^= crossings[i - words];
  }
};

}  // namespace sightline::detail::lighting
