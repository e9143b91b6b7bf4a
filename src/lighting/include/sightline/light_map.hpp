// Light on the CPU, with no SDL and no display: as a picture, or at one point.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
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
  /// The same, for an engine with its own HDR: it fills `unclamped()` in place of `pixels()`.
  Result<void> draw_unclamped(const World& world, const Frame& frame, glm::ivec2 size);

  glm::ivec2 size() const;
  /// Rows from the top with no padding, clamped to 1. Red, green, blue and 255: SDL_PIXELFORMAT_RGBA32.
  std::span<const std::uint8_t> pixels() const;
  /// In the same order, four floats a pixel: red, green, blue and 1. They are never dithered.
  std::span<const float> unclamped() const;
  FrameStats stats() const;

 private:
  std::unique_ptr<detail::lighting::LightMapData> data_;
};

/// The light at a point in space.
struct LightSample {
  Color light{0, 0, 0};  ///< Not clamped.
  /// Toward where the light mostly comes from: the mean of the unit directions to its sources, weighed by
  /// their brightness here. Ambient and glow have no direction, so it is shorter the more diffuse the light.
  glm::vec3 direction{0, 0, 0};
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
  /// The light at many points in space, whose z is their height, 0 or more. `out` has one place for each.
  /// Lids, wall faces and texels belong to the light map, and play no part.
  Result<void> sample(const World& world, const Frame& frame, std::span<const glm::vec3> points,
                      std::span<LightSample> out);

 private:
  std::unique_ptr<detail::lighting::LightMeterData> data_;
};

/// LightMeter::light_at, for an occasional question: it keeps nothing between calls.
Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point);

}  // namespace sightline
