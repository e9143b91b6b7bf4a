// Walls that follow the opaque parts of a picture: a tile, a sprite or a painted level.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "sightline/scene_data.hpp"

namespace sightline {

/// Decoded pixels, row by row from the top, four bytes each with alpha last.
struct RgbaImage {
  glm::ivec2 size{0, 0};
  std::vector<std::uint8_t> pixels{};
};

struct AlphaWallOptions {
  /// In pixels, from 0. No point of an outline is farther than this from the edge of the opaque pixels, nor
  /// any point of that edge from the outline. At 0 the outlines follow the pixels exactly.
  float tolerance = 1;
  std::uint8_t threshold = 128;  ///< A pixel is opaque if its alpha is at least this.
  std::size_t pitch = 0;         ///< Bytes from one row to the next, or 0 for four times the width.
};

/// One solid, with its holes, for each island of opaque pixels. Pixel (x, y) is the square from (x, y) to
/// (x + 1, y + 1), and has four bytes with alpha last. Whatever the tolerance, no island or hole is lost, no
/// outline crosses another, and outlines keep to the picture's border where the pixels do, so tiles join up.
/// The picture may have 32,768 pixels a side and 2^28 in all, and its outlines 2^24 corners.
Result<std::vector<SceneWall>> walls_from_alpha(std::span<const std::uint8_t> pixels, glm::ivec2 size,
                                                const AlphaWallOptions& options = {});

}  // namespace sightline
