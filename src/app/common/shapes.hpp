// Small geometry for drawing and picking. None of it decides what is visible.
#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "sightline/scene_data.hpp"

namespace sightline::app {

/// Of unit length, at `angle` radians from +x toward +y.
glm::vec2 heading(float angle);
glm::vec2 rotated(glm::vec2 vector, float angle);
inline glm::vec2 center_of(const Rect& box) { return (box.min + box.max) / 2.0F; }
inline Rect square(glm::vec2 center, float radius) { return {center - radius, center + radius}; }
float longer_side(const Rect& box);

std::vector<glm::vec2> corners_of(const Rect& box);
std::vector<glm::vec2> regular_polygon(glm::vec2 center, float radius, int sides, float rotation = 0);

std::vector<Segment> sides_of(std::span<const glm::vec2> points, bool closed = true);
inline std::vector<Segment> sides_of(const Rect& box) { return sides_of(corners_of(box)); }

/// Empty and at the origin if there are no segments.
Rect box_of(std::span<const Segment> segments);
glm::vec2 nearest_on(const Segment& segment, glm::vec2 point);

inline bool is_solid(const SceneWall& wall) {
  return wall.kind == WallKind::solid || wall.kind == WallKind::grid;
}
/// Whether its shape is enabled.
inline bool blocks(const SceneWall& wall) { return !wall.open && wall.role != WallRole::window; }
/// Where one of a wall's own points stands in the world.
inline glm::vec2 placed(const SceneWall& wall, glm::vec2 point) {
  return wall.position + rotated(point, wall.rotation);
}
/// A valid shape's walls in the world, whether or not it blocks.
std::vector<Segment> outline_of(const SceneWall& wall);

}  // namespace sightline::app
