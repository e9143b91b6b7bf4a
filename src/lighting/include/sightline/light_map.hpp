// Light on the CPU, with no SDL and no display: as a picture, or at one point.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>

#include "sightline/frame.hpp"
#include "sightline/world.hpp"

namespace sightline {

namespace detail::lighting {
struct LightMapData;
struct LightMeterData;
}  // namespace detail::lighting

/// The most pixels that a light map may have to a side.
inline constexpr int light_map_limit = 16384;

/// The `cpu` back end's picture, for any engine to upload and multiply its scene by. Keep one from frame to
/// frame: it holds the polygons and the scratch memory.
class LightMap {
 public:
  explicit LightMap(ParallelFor parallel_for = {});
  LightMap(LightMap&& other) noexcept;
  LightMap& operator=(LightMap&& other) noexcept;
  ~LightMap();

  /// Lights a view of `size` pixels, 0 to `light_map_limit` each way. An error leaves the last picture.
  Result<void> draw(const World& world, const Frame& frame, glm::ivec2 size);

  glm::ivec2 size() const;
  /// Rows from the top with no padding, clamped to 1. Red, green, blue and 255: SDL_PIXELFORMAT_RGBA32.
  std::span<const std::uint8_t> pixels() const;
  FrameStats stats() const;

 private:
  std::unique_ptr<detail::lighting::LightMapData> data_;
};

/// Measures light for stealth and AI. Keep one (for each thread): still lights then keep their polygons.
class LightMeter {
 public:
  LightMeter() noexcept;
  LightMeter(LightMeter&& other) noexcept;
  LightMeter& operator=(LightMeter&& other) noexcept;
  ~LightMeter();

  /// The light map's value at a point of the world, not clamped. Only the frame's lights and settings
  /// count: a place is lit whether or not it is on screen or in a viewer's sight.
  Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point);

 private:
  std::unique_ptr<detail::lighting::LightMeterData> data_;
};

/// LightMeter::light_at, for an occasional question: it keeps nothing between calls.
Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point);

}  // namespace sightline
