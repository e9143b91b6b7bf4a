// The two primitives, lines and rectangles, and the exact predicates that go with them.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>

#include "sightline/result.hpp"

namespace sightline {

/// Coordinates lie within ± this, and are rounded to multiples of 2^-28 (only values below 1/32 change).
inline constexpr float coordinate_limit = 16777216.0F;

/// False for NaN and for points past `coordinate_limit`, even in a program built with -ffast-math.
bool within_limit(glm::vec2 point);

/// The line `a*x + b*y = c`.
struct Line {
  double a = 0;
  double b = 0;
  double c = 0;
};

Line line_through(glm::vec2 from, glm::vec2 to);

/// `a1*b2 - a2*b1`, with its exact sign: zero only for parallel lines.
double determinant(const Line& first, const Line& second);

/// Where two lines meet, or nothing if they are parallel.
std::optional<glm::dvec2> intersect(const Line& first, const Line& second);

struct Segment {
  glm::vec2 from{0, 0};
  glm::vec2 to{0, 0};
};

/// Exact for points within the limit: 1 if a, b, c turn from +x toward +y, -1 if the other way, 0 in line.
int orientation(glm::vec2 a, glm::vec2 b, glm::vec2 c);

/// Exact for points within the limit. The ends count.
bool on_segment(glm::vec2 point, const Segment& segment);

enum class IntersectionKind : std::uint8_t {
  apart,        ///< Their lines meet, but outside one of them.
  crossing,     ///< They share one point, inside both.
  touch,        ///< They share one point, an end of at least one.
  parallel,     ///< They are parallel or in line, and share nothing.
  overlap,      ///< They share a stretch.
  zero_length,  ///< One of them is a point: ask `on_segment`.
};

struct Intersection {
  IntersectionKind kind = IntersectionKind::apart;
  glm::dvec2 point{0, 0};  ///< The shared point, or where the shared stretch begins.
  glm::dvec2 end{0, 0};    ///< Where the shared stretch ends; otherwise the same as `point`.
};

/// Exact signs decide whether two segments meet, and the line solver finds where.
Result<Intersection> intersect(const Segment& first, const Segment& second);

/// An axis-aligned rectangle.
struct Rect {
  glm::vec2 min{0, 0};
  glm::vec2 max{0, 0};

  constexpr Rect() = default;
  /// From any two opposite corners, so y may point up or down.
  constexpr Rect(glm::vec2 a, glm::vec2 b)
      : min{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y},
        max{a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y} {}

  friend bool operator==(const Rect&, const Rect&) = default;
};

/// True unless one lies wholly to one side of the other. Sharing only an edge does not count.
constexpr bool intersects(const Rect& a, const Rect& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/// The closed variant of `intersects`: a shared edge or corner counts.
constexpr bool touches(const Rect& a, const Rect& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/// The smallest rectangle that holds both.
constexpr Rect enclose(const Rect& a, const Rect& b) {
  Rect both;
  both.min = {a.min.x < b.min.x ? a.min.x : b.min.x, a.min.y < b.min.y ? a.min.y : b.min.y};
  both.max = {a.max.x > b.max.x ? a.max.x : b.max.x, a.max.y > b.max.y ? a.max.y : b.max.y};
  return both;
}

}  // namespace sightline
