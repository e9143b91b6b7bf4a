// For LightResolution::half: where each pixel of the screen takes its light from.
//
// The canvas has one texel for each two by two pixels. Most pixels blend the four texels around them. But a
// texel that a wall touches holds light from both sides of it, so no pixel reads such a texel. A pixel near
// one copies the nearest untouched texel that it can reach without crossing a wall.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "lighting/frame/screen_layout.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// A byte for each quarter of each texel, in rows of twice the canvas's width. shaders/composite.frag reads
/// them too.
namespace pixel_source {
inline constexpr std::uint8_t blended = 0;
/// The pixel is in a gap too narrow to hold an untouched texel. It shows no light and no sight.
inline constexpr std::uint8_t none = 255;
/// It copies the texel so far from its own, by up to two each way.
constexpr std::uint8_t at(int dx, int dy) { return static_cast<std::uint8_t>(1 + (dy + 2) * 5 + dx + 2); }
constexpr int dx_of(std::uint8_t source) { return (source - 1) % 5 - 2; }
constexpr int dy_of(std::uint8_t source) { return (source - 1) / 5 - 2; }
}  // namespace pixel_source

class PixelSources {
 public:
  /// The result lasts until the next call. It is worked out again only if the canvas or a wall on it changes.
  std::span<const std::uint8_t> find(const World& world, const Frame& frame, const Canvas& canvas);

 private:
  /// A texel that walls touch.
  struct Cut {
    int x;
    int y;
    /// For each of its pixels, a bit for each of the 3 by 3 texels around that is on its side of every wall.
    std::array<std::uint16_t, 4> open;
    std::uint32_t last_link;
  };
  /// The walls of a texel are a list of these, counted from 1.
  struct Link {
    std::uint32_t wall;
    std::uint32_t previous;
  };

  void cut_texels(std::uint32_t wall);
  Cut& cut_at(int x, int y);
  bool is_clear(int x, int y) const;
  void choose_sources(const World& world, const Cut& cut);
  std::uint8_t search(const World& world, const Cut& cut, Vec pixel) const;
  bool crosses_wall(Vec from, Vec to) const;
  /// Whether `test(wall)` holds for any of the texel's.
  template <class Test>
  bool any_wall(const Cut& cut, const Test& test) const;
  std::uint8_t* source_at(int x, int y) { return &sources_[(std::size_t{2} * canvas_.width * y) + x]; }

  Canvas canvas_;
  std::uint32_t mask_ = 0;
  Revision revision_;
  std::vector<Wall> walls_;
  std::vector<std::uint32_t> cut_numbers_;  // For each texel, counted from 1. 0 if no wall touches it.
  std::vector<Cut> cuts_;
  std::vector<Link> links_;
  std::vector<std::uint8_t> sources_;
};

}  // namespace sightline::detail::lighting
