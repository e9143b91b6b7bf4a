// Puts a light or a viewer on a canvas, and its shadow as edges and slivers.
#pragma once

#include "lighting/casters/light_origin.hpp"
#include "lighting/frame/prepared_frame.hpp"

namespace sightline::detail::lighting {

inline PlacedLight place_lamp(const Light& lamp, bool soft, const Shadow& shadow, const Canvas& canvas) {
  PlacedLight one{place(lamp, !soft, canvas), widen(lamp.position), height_of(lamp), lamp.range};
  one.direction = lamp.direction;
  one.soft = soft;
  one.texture = lamp.texture ? &lamp.texture : nullptr;
  one.ramp = lamp.ramp;
  one.open = shadow.open;
  one.outlines = shadow.outlines;
  one.outline_ends = shadow.outline_ends;
  return one;
}

/// Normal maps take it for a far lamp.
inline PlacedLight place_sun(const LightOrigin& sun, Color color, const Canvas& canvas) {
  const double far = canvas.world_area().radius() * 1e4;
  const PixelBox all{0, 0, canvas.width, canvas.height};
  // With planes of 0, every pixel is at the lamp's centre, and so nothing fades.
  return {.lamp = {0, 0, {}, {}, shading_of({}, 1, true), {color.x, color.y, color.z}, all},
          .position = canvas.world_area().centre() + sun.centre * far,
          .height = sun.height * far,
          .open = true};
}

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
    const Smoothing kind =
        penumbras.empty() || has_exact_sides(in_texels, canvas) ? Smoothing::exact : Smoothing::ramp;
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
