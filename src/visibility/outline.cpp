// Most spans begin at the corner where the last one ended, and need no arithmetic. Which ones do cannot be
// predicted, so one pass copies corners without branching, and a second solves the steps that it noted.
#include "visibility/outline.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "visibility/joint.hpp"

namespace sightline::detail {

namespace {

/// Stored coordinates are never -0, so equal points have equal bits.
std::uint64_t bits_of(glm::vec2 point) { return std::bit_cast<std::uint64_t>(point); }

/// Writes each wall's first corner and its edge, leaving a place before it at each step. Returns the count.
std::uint32_t copy_corners(const WallRecord* walls, PolygonData& polygon) {
  const Span* const spans = polygon.spans.begin();
  const auto count = static_cast<std::uint32_t>(polygon.spans.size());
  glm::vec2* const vertices = polygon.vertices.begin();
  Edge* const edges = polygon.edges.begin();
  Step* step = polygon.steps.begin();

  std::uint32_t i = spans[0].face == spans[count - 1].face ? 1 : 0;
  std::uint32_t vertex = 0;
  const auto steps_after = [&](std::uint32_t before, std::uint32_t after) -> std::uint32_t {
    return bits_of(spans[before].ends.to) != bits_of(spans[after].ends.from) ? 1 : 0;
  };
  std::uint32_t next_steps = i < count ? steps_after(i == 0 ? count - 1 : 0, i) : 0;
  for (; i < count; ++i) {
    // Read ahead of the stores, whose addresses depend on it.
    const std::uint32_t steps = std::exchange(next_steps, steps_after(i, std::min(i + 1, count - 1)));
    const glm::vec2 corner = spans[i].ends.from;
    const Edge edge = edge_of(walls, is_face(spans[i].face) ? spans[i].face : 0);
    *step = {i, vertex};
    step += steps;
    vertex += steps;
    vertices[vertex] = corner;
    edges[vertex++] = edge;
  }
  polygon.steps.resize(step - polygon.steps.begin());
  return vertex;
}

/// The usual step: the ray passes a corner of one wall and lands well behind it, inside the other. Writes
/// the two vertices that Joint would give, or returns false.
bool solve_plain_step(const Span& before, const Span& after, Vec eye, glm::vec2* vertices) {
  const Vec ray = after.ray.direction;
  const std::size_t lands_after = bits_of(before.ends.to) == bits_of(narrow(eye + ray)) ? 1 : 0;
  const std::array<const Segment*, 2> ends{&before.ends, &after.ends};
  const std::array<glm::vec2, 2> corners{after.ends.from, before.ends.to};
  const Vec a = widen(ends[lands_after]->from) - eye;
  const Vec b = widen(ends[lands_after]->to) - eye;
  const bool is_plain = (after.ray.crossing == none) & is_face(before.face) & is_face(after.face) &
                        (widen(corners[lands_after]) - eye == ray) & (a.x * ray.y > a.y * ray.x) &
                        (ray.x * b.y > ray.y * b.x);
  if (!is_plain) return false;
  const double along = solve_along(ray, line_of(a, b));
  vertices[1 - lands_after] = corners[lands_after];
  vertices[lands_after] = narrow(eye + clamp_between(ray * along, a, b));
  return along > 1 + 0x1p-30;
}

}  // namespace

void trace_unlimited(const WallRecord* walls, PolygonData& polygon) {
  const Buffer<Span>& spans = polygon.spans;
  polygon.vertices.resize(2 * spans.size());
  polygon.edges.resize(2 * spans.size());
  polygon.steps.resize(spans.size() + 1);
  const std::uint32_t count = copy_corners(walls, polygon);
  glm::vec2* const vertices = polygon.vertices.begin();
  Edge* const edges = polygon.edges.begin();
  const Vec eye = polygon.eye;

  Step* spare_end = polygon.steps.begin();  // Steps that turn out to have one vertex, and the place to close.
  for (const Step step : polygon.steps) {
    const Span& before = spans[(step.span == 0 ? spans.size() : step.span) - 1];
    const Span& after = spans[step.span];
    edges[step.vertex] = shadow_edge;
    if (solve_plain_step(before, after, eye, vertices + step.vertex)) [[likely]] continue;
    const Joint joint(before, after, eye, polygon.crossings);
    vertices[step.vertex] = narrow(before.face == dark ? eye : eye + joint.end());
    if (after.face == dark) {
      *spare_end++ = {step.span, step.vertex + 1};
    } else {
      vertices[step.vertex + 1] = narrow(eye + joint.start());
      if (joint.kind != Joint::Kind::step) *spare_end++ = step;
    }
  }

  std::uint32_t closed = 0;
  for (const Step* spare = polygon.steps.begin(); spare != spare_end; ++spare, ++closed) {
    const std::uint32_t end = spare + 1 == spare_end ? count : spare[1].vertex;
    std::copy(vertices + spare->vertex + 1, vertices + end, vertices + spare->vertex - closed);
    std::copy(edges + spare->vertex + 1, edges + end, edges + spare->vertex - closed);
  }
  polygon.vertices.resize(count - closed);
  polygon.edges.resize(count - closed);
}

void start_at_cone(const Cone& cone, PolygonData& polygon) {
  // Each dark span that ends gave one vertex at the eye: the only kind with a shadow edge on both sides.
  const Buffer<Span>& sectors = polygon.sectors.spans();
  std::size_t to_skip = 0;
  for (std::size_t before = sectors.size() - 1, i = 0; i < sectors.size(); before = i++) {
    const bool opens = sectors[before].face == dark && sectors[i].face == open;
    if (opens && comes_before(sectors[i].ray.direction, cone.first)) ++to_skip;
  }
  const std::size_t count = polygon.edges.size();
  std::size_t start = count;
  for (std::size_t before = count - 1, i = 0, found = 0; i < count && found <= to_skip; before = i++) {
    if (polygon.edges[before].kind != EdgeKind::shadow || polygon.edges[i].kind != EdgeKind::shadow) continue;
    if (found == 0 || found == to_skip) start = i;
    ++found;
  }
  std::rotate(polygon.vertices.begin(), polygon.vertices.begin() + start, polygon.vertices.end());
  std::rotate(polygon.edges.begin(), polygon.edges.begin() + start, polygon.edges.end());
}

}  // namespace sightline::detail
