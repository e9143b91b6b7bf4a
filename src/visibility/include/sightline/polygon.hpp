// What an eye sees.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <vector>

#include "sightline/geometry.hpp"
#include "sightline/shape.hpp"

namespace sightline {

namespace detail {
struct Access;
struct PolygonData;
}  // namespace detail

enum class EdgeKind : std::uint32_t {
  wall,    ///< An unbroken seen span of one wall.
  shadow,  ///< In line with the eye: the side of a shadow or of the cone.
  arc,     ///< A chord of the circle where the range ends.
  limit,   ///< Along the coordinate limit, in an open world.
};

struct Edge {
  ShapeId shape{};  ///< None unless `kind` is wall. Among coincident walls, the earliest added.
  std::uint32_t wall = 0;
  EdgeKind kind = EdgeKind::shadow;

  friend bool operator==(const Edge&, const Edge&) = default;
};

/// The answer to World::visibility. It stays valid when the world changes or is destroyed.
/// It also holds the query's scratch memory: reuse one (for each thread) and queries allocate nothing.
class VisibilityPolygon {
 public:
  VisibilityPolygon() noexcept;
  VisibilityPolygon(const VisibilityPolygon& other);
  VisibilityPolygon(VisibilityPolygon&& other) noexcept;
  VisibilityPolygon& operator=(const VisibilityPolygon& other);
  VisibilityPolygon& operator=(VisibilityPolygon&& other) noexcept;
  ~VisibilityPolygon();

  bool empty() const;
  glm::vec2 eye() const;

  /// The outline, wound from +x toward +y. It starts at the first corner at or after +x; with a cone, at
  /// the eye. The eye is a vertex wherever some directions show nothing.
  std::span<const glm::vec2> vertices() const;
  /// Edge i runs from vertex i to the next.
  std::span<const Edge> edges() const;

  /// Of the outline, whose arcs are chords.
  double area() const;
  Rect bounds() const;

  /// Exact, in logarithmic time, by the unrounded walls and the true circle. The boundary counts.
  bool contains(glm::vec2 point) const;

  /// The share, 0 to 1, of a circle's area that lies within the outline; 0 for bad input. With no area, it
  /// is whether the centre is contained. A shape in the world hides its own inside: `ignore` it in the query.
  double circle_exposure(glm::vec2 center, float radius) const;
  /// Likewise for a box that reaches `half_size` to each side of `transform.position`.
  double box_exposure(glm::vec2 half_size, const Transform& transform) const;

  /// Replaces `out` with a fan: the eye, the outline, and the outline's first vertex again.
  void triangle_fan(std::vector<glm::vec2>& out) const;
  /// Replaces `out` with the shapes that have a seen wall, each once, sorted.
  void seen_shapes(std::vector<ShapeId>& out) const;

  /// A stretch of one wall that is seen.
  struct Span {
    Segment segment{};
    ShapeId shape{};
    std::uint32_t wall = 0;
  };
  /// Replaces `out` with the seen spans, in the outline's order.
  void seen_spans(std::vector<Span>& out) const;

 private:
  friend struct detail::Access;
  std::unique_ptr<detail::PolygonData> data_;
};

}  // namespace sightline
