#include "app/common/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace sightline::app {

glm::vec2 heading(float angle) { return {std::cos(angle), std::sin(angle)}; }

glm::vec2 rotated(glm::vec2 vector, float angle) {
  const glm::vec2 turn = heading(angle);
  return {vector.x * turn.x - vector.y * turn.y, vector.x * turn.y + vector.y * turn.x};
}

float longer_side(const Rect& box) { return std::max(box.max.x - box.min.x, box.max.y - box.min.y); }

std::vector<glm::vec2> corners_of(const Rect& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

std::vector<glm::vec2> regular_polygon(glm::vec2 center, float radius, int sides, float rotation) {
  std::vector<glm::vec2> corners(sides);
  for (int i = 0; i < sides; ++i) {
    corners[i] = center + radius * heading(rotation + full_turn * float(i) / float(sides));
  }
  return corners;
}

std::vector<Segment> sides_of(std::span<const glm::vec2> points, bool closed) {
  std::vector<Segment> sides;
  for (std::size_t i = 1; i < points.size(); ++i) sides.push_back({points[i - 1], points[i]});
  if (closed && !points.empty()) sides.push_back({points.back(), points.front()});
  return sides;
}

Rect box_of(std::span<const Segment> segments) {
  Rect box = segments.empty() ? Rect() : Rect(segments[0].from, segments[0].to);
  for (const Segment& segment : segments) box = enclose(box, Rect(segment.from, segment.to));
  return box;
}

glm::vec2 nearest_on(const Segment& segment, glm::vec2 point) {
  const glm::vec2 run = segment.to - segment.from;
  const float squared = glm::dot(run, run);
  if (squared == 0) return segment.from;
  return segment.from + run * std::clamp(glm::dot(point - segment.from, run) / squared, 0.0F, 1.0F);
}

std::vector<Segment> outline_of(const SceneWall& wall) {
  std::vector<Segment> outline;
  if (wall.kind == WallKind::grid) {
    // A World knows how to merge tiles into an outline.
    World world;
    const Result<ShapeId> grid = add_wall(world, wall);
    if (grid) world.set_enabled(grid.value(), true);
    if (grid) world.set_layers(grid.value(), all_layers);
    std::vector<Wall> walls;
    world.walls_in(square({0, 0}, coordinate_limit), walls);
    for (const Wall& run : walls) outline.push_back(run.segment);
    return outline;
  }
  outline = sides_of(wall.points, wall.kind != WallKind::line);
  for (const std::vector<glm::vec2>& hole : wall.holes) {
    for (const Segment& side : sides_of(hole)) outline.push_back(side);
  }
  for (Segment& side : outline) side = {placed(wall, side.from), placed(wall, side.to)};
  return outline;
}

}  // namespace sightline::app
