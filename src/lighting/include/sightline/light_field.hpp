// All the light in a frame, worked out once for everything that reads it.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>

#include "sightline/frame.hpp"
#include "sightline/world.hpp"

namespace sightline {

namespace detail::lighting {
class Field;
}  // namespace detail::lighting

/// The light at a point in space.
struct LightSample {
  Color light{0, 0, 0};  ///< Not clamped.
  /// Toward where the light mostly comes from: the mean of the unit directions to its sources, weighed by
  /// their brightness here. Ambient and glow have no direction, so it is shorter the more diffuse the light.
  glm::vec3 direction{0, 0, 0};
};

/// The shadows, glow and wall faces of one frame. Keep one from frame to frame, `update` it once in each, and
/// pass it to whatever draws the floor or lights sprites. It works out only what is asked for, and keeps that
/// for as long as it holds. Reading it therefore changes it: use it from one thread at a time.
class LightField {
 public:
  LightField() noexcept;
  /// Work on the field is shared out over these threads, whatever asks for it.
  explicit LightField(ParallelFor parallel_for);
  LightField(LightField&& other) noexcept;
  LightField& operator=(LightField&& other) noexcept;
  ~LightField();

  /// Checks the frame and copies it. The world and the frame's explored map are not copied: they must last,
  /// and stay where they are, for as long as this frame is read. After an error the field is empty, and
  /// reading it is an error too.
  Result<void> update(const World& world, const Frame& frame);
  Result<void> update(const World&& world, const Frame& frame) = delete;

  /// The light map's value at a point of the world, not clamped. Only the frame's lights and settings
  /// count: a place is lit whether or not it is on screen or in a viewer's sight. With a `receiver`, it is as
  /// if the floor and the faces had those bits.
  Result<Color> light_at(glm::vec2 point, std::uint32_t receiver = 1);
  /// The light at many points in space, whose z is their height, 0 or more. `out` has one place for each.
  /// Lids, wall faces and texels belong to the light map, and play no part. It is quickest when points that
  /// follow each other lie near each other. Only lights whose `receivers` share a bit with `receiver` count.
  Result<void> sample(std::span<const glm::vec3> points, std::span<LightSample> out,
                      std::uint32_t receiver = 1);
  /// The air that the frame's camera shows over a point of the floor, whether or not it is in sight.
  Result<Color> air_at(glm::vec2 point);
  /// How well the frame's viewers see a point, from 0 to 1, as the light map shows it. It is 1 in a frame
  /// with no fog. Fade by it whatever is drawn over the light, such as a flame. A shape hides its own inside,
  /// so for one that stands at the point, name it: it is then as well seen as its best part is.
  Result<float> sight_at(glm::vec2 point, ShapeId shape = {});

 private:
  friend class detail::lighting::Field;
  std::unique_ptr<detail::lighting::Field> data_;
};

}  // namespace sightline
