// Most spans begin at the corner where the last one ended, and need no arithmetic; the rest begin with a
// step. Which do cannot be predicted, so a block of spans notes its steps in a mask, and then neither a
// branch nor the address of a store has to wait for a load.
#include "visibility/outline.hpp"

#include <algorithm>
#include <bit>

#include "visibility/joint.hpp"

namespace sightline::detail {

namespace {

/// Stored coordinates are never -0, so equal points have equal bits.
std::uint64_t bits_of(const glm::vec2& point) { return std::bit_cast<std::uint64_t>(point); }

/// The usual step: the ray passes a corner of one wall and lands well behind it, inside the other. Writes
/// the two vertices that Joint would give, or returns false.
bool solve_plain_step(const Span* before, const Span* after, Vec eye, glm::vec2* vertices) {
  const Vec ray = after->ray.direction;
  const std::uint64_t passed = bits_of(narrow(eye + ray));
  const bool lands_after = passed == bits_of(before->ends.to);
  const std::uint64_t after_mask = 0 - static_cast<std::uint64_t>(lands_after);
  const Piece wall = before[(after - before) & static_cast<std::ptrdiff_t>(after_mask)].piece(eye);
  const std::uint64_t corner =
      (bits_of(before->ends.to) & after_mask) | (bits_of(after->ends.from) & ~after_mask);
  if (after->ray.crossing != none || !is_face(before->face) || !is_face(after->face)) return false;
  if (widen(std::bit_cast<glm::vec2>(corner)) - eye != ray) return false;
  if (!(wall.a.x * ray.y > wall.a.y * ray.x) || !(ray.x * wall.b.y > ray.y * wall.b.x)) return false;

  const double along = solve_along(ray, line_of(wall.a, wall.b));
  const std::uint64_t hit = bits_of(narrow(eye + clamp_between(ray * along, wall.a, wall.b)));
  const std::uint64_t swap = (corner ^ hit) & after_mask;
  vertices[0] = std::bit_cast<glm::vec2>(hit ^ swap);
  vertices[1] = std::bit_cast<glm::vec2>(corner ^ swap);
  return along > 1 + 0x1p-30;
}

/// Writes the two vertices of any step, and notes one that turns out not to be needed.
[[gnu::noinline]] void solve_step(const Span& before, const Span& after, std::uint32_t vertex,
                                  PolygonData& polygon) {
  const Vec eye = polygon.eye;
  const Joint joint(before, after, eye, polygon.crossings);
  glm::vec2* const vertices = polygon.vertices.begin() + vertex;
  vertices[0] = narrow(before.face == dark ? eye : eye + joint.end());
  if (after.face == dark) return polygon.spare.push_back(vertex + 1);
  vertices[1] = narrow(eye + joint.start());
  if (joint.kind != Joint::Kind::step) polygon.spare.push_back(vertex);
}

void drop_spare_vertices(std::uint32_t count, PolygonData& polygon) {
  glm::vec2* const vertices = polygon.vertices.begin();
  Edge* const edges = polygon.edges.begin();
  const Buffer<std::uint32_t>& spare = polygon.spare;
  for (std::size_t i = 0; i < spare.size(); ++i) {
    const std::uint32_t end = i + 1 == spare.size() ? count : spare[i + 1];
    std::copy(vertices + spare[i] + 1, vertices + end, vertices + spare[i] - i);
    std::copy(edges + spare[i] + 1, edges + end, edges + spare[i] - i);
  }
  polygon.vertices.resize(count - spare.size());
  polygon.edges.resize(count - spare.size());
}

}  // namespace

void trace_unlimited(const WallRecord* walls, PolygonData& polygon) {
  Span* const first = polygon.spans.begin();
  Span* const last = polygon.spans.end() - 1;
  polygon.vertices.resize(2 * polygon.spans.size());
  polygon.edges.resize(2 * polygon.spans.size());
  polygon.spare.resize(0);
  glm::vec2* const vertices = polygon.vertices.begin();
  Edge* const edges = polygon.edges.begin();
  const Vec eye = polygon.eye;

  attach_ends(walls, *first);
  attach_ends(walls, *last);
  std::uint32_t count = 0;
  // One wall, or darkness, across +x has no vertex there.
  for (Span* block = first->face == last->face ? first + 1 : first; block <= last;) {
    const auto size = static_cast<int>(std::min<std::ptrdiff_t>(last + 1 - block, 64));
    std::uint64_t steps = 0;
    std::uint64_t corner = bits_of((block == first ? last : block - 1)->ends.to);
    for (int i = 0; i < size; ++i) {
      attach_ends(walls, block[i]);
      steps = steps >> 1 | static_cast<std::uint64_t>(corner != bits_of(block[i].ends.from)) << 63;
      corner = bits_of(block[i].ends.to);
    }
    steps >>= 64 - size;

    std::uint32_t shifted = count;
    std::uint64_t rest = steps;
    for (const Span* span = block; span != block + size; ++span, rest >>= 1) {
      count += static_cast<std::uint32_t>(rest & 1);
      vertices[count] = span->ends.from;
      edges[count++] = edge_of(walls, is_face(span->face) ? span->face : 0);
    }
    for (; steps != 0; steps &= steps - 1, ++shifted) {
      const int i = std::countr_zero(steps);
      const Span* const before = block + i == first ? last : block + i - 1;
      edges[shifted + i] = shadow_edge;
      if (!solve_plain_step(before, block + i, eye, vertices + shifted + i)) [[unlikely]] {
        solve_step(*before, block[i], shifted + i, polygon);
      }
    }
    block += size;
  }
  drop_spare_vertices(count, polygon);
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
