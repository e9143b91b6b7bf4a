// The limits on input that docs/importers.md states.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <string>

namespace sightline::detail {

inline constexpr std::size_t max_nesting = 128;  ///< Of JSON brackets, and of XML elements.
inline constexpr int max_grid_side = 32768;
inline constexpr std::size_t max_grid_cells = std::size_t{1} << 26;
inline constexpr std::size_t max_level_cells = std::size_t{1} << 27;  ///< Over all layers.
inline constexpr std::size_t max_level_corners = std::size_t{1} << 24;
inline constexpr std::size_t max_level_objects = std::size_t{1} << 22;  ///< Of Tiled's, with its layers.
inline constexpr std::size_t max_level_lights = std::size_t{1} << 20;
inline constexpr std::size_t max_level_tiles = std::size_t{1} << 20;       ///< Different ones.
inline constexpr std::size_t max_repeated_sprites = std::size_t{1} << 22;  ///< By layers with no `cells`.
inline constexpr std::size_t max_world_maps = 4096;
inline constexpr std::size_t max_picture_side = 32768;
inline constexpr std::size_t max_picture_pixels = std::size_t{1} << 28;
inline constexpr int max_texture_side = 4096;  ///< Of a light's.

inline bool grid_fits(glm::ivec2 size) {
  return size.x <= max_grid_side && size.y <= max_grid_side &&
         static_cast<std::size_t>(size.x) * size.y <= max_grid_cells;
}

// Causes, for messages.

inline std::string too_many_cells(glm::ivec2 size) {
  return std::to_string(size.x) + "x" + std::to_string(size.y) +
         " cells is past the limit of 32768 a side and 2^26 in all";
}

inline std::string too_deep() { return "nesting is deeper than the limit of " + std::to_string(max_nesting); }

inline std::string out_of_range(const std::string& x, const std::string& y) {
  return "(" + x + ", " + y + ") is out of range: coordinates lie from -16777216 to 16777216";
}

}  // namespace sightline::detail
