// Light on the CPU, with no SDL and no display: as a picture, or at one point.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>

#include "sightline/light_field.hpp"

namespace sightline {

namespace detail::lighting {
struct LightMapData;
}  // namespace detail::lighting

/// The most pixels that a light map may have to a side.
inline constexpr int light_map_limit = 16384;

/// What a LightMap draws.
enum class MapKind : std::uint8_t {
  light,  ///< Multiply the scene by it.
  air,    ///< Shafts and halos. Add it to the finished picture.
  /// For normal maps: LightSample::direction on the floor, as `0.5 + d / 2`. Red is to the screen's right,
  /// green up it, and blue up from the floor.
  direction,
};

/// The `cpu` back end's picture, for any engine to upload and multiply its scene by. Keep one from frame to
/// frame: it holds the scratch memory.
class LightMap {
 public:
  /// It works on these threads, unless it is given a field that has its own.
  explicit LightMap(ParallelFor parallel_for = {});
  LightMap(LightMap&& other) noexcept;
  LightMap& operator=(LightMap&& other) noexcept;
  ~LightMap();

  /// Lights a view of `size` pixels, 0 to `light_map_limit` each way. An error leaves the last picture.
  Result<void> draw(LightField& field, glm::ivec2 size, MapKind kind = MapKind::light);
  /// The same, for an engine with its own HDR: it fills `unclamped()` in place of `pixels()`.
  Result<void> draw_unclamped(LightField& field, glm::ivec2 size, MapKind kind = MapKind::light);
  /// These two fill the game's own memory, such as a locked texture, in place of the map's. `out` has four
  /// values for each pixel, and starts at a multiple of four bytes.
  Result<void> draw(LightField& field, glm::ivec2 size, std::span<std::uint8_t> out,
                    MapKind kind = MapKind::light);
  Result<void> draw_unclamped(LightField& field, glm::ivec2 size, std::span<float> out,
                              MapKind kind = MapKind::light);

  // The short way, for a game that needs only the picture: these update a field of the map's own.
  Result<void> draw(const World& world, const Frame& frame, glm::ivec2 size);
  Result<void> draw_unclamped(const World& world, const Frame& frame, glm::ivec2 size);

  glm::ivec2 size() const;
  /// Rows from the top with no padding, tone mapped and clamped to 1. Red, green, blue and 255:
  /// SDL_PIXELFORMAT_RGBA32.
  std::span<const std::uint8_t> pixels() const;
  /// In the same order, four floats a pixel: red, green, blue and 1. They are never dithered or tone mapped.
  std::span<const float> unclamped() const;
  FrameStats stats() const;

 private:
  std::unique_ptr<detail::lighting::LightMapData> data_;
};

/// The short way to measure light for stealth and AI: a LightField of its own, which each call updates. Keep
/// one (for each thread): still lights then keep their shadows.
class LightMeter {
 public:
  /// As LightField::light_at.
  Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point);
  /// As LightField::sample.
  Result<void> sample(const World& world, const Frame& frame, std::span<const glm::vec3> points,
                      std::span<LightSample> out);

 private:
  LightField field_;
};

/// LightMeter::light_at, for an occasional question: it keeps nothing between calls.
Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point);

}  // namespace sightline
