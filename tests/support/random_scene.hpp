// Small, very degenerate scenes, with edits and queries to match. Every float here is made by exact
// arithmetic, so a seed means the same scene under any compiler and flags.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <sightline/visibility.hpp>
#include <vector>

#include "support/dice.hpp"

namespace sightline::testing {

enum class Terrain : std::uint8_t {
  lattice,  ///< Small integers, so that corners, walls and eyes line up.
  far,      ///< The lattice, a million units out.
  tiny,     ///< The lattice, on the smallest steps that coordinates have.
  huge,     ///< The lattice, stretched to touch the coordinate limit.
  nudged,   ///< The lattice, off by a few last bits.
  grazing,  ///< Long walls that nearly share a line, with eyes a hair from it.
  soup,     ///< Anywhere.
};
inline constexpr int terrain_count = 7;

struct ShapeSpec {
  enum class Kind : std::uint8_t { line, loop, solid, grid };
  Kind kind = Kind::line;
  std::vector<glm::vec2> points;
  std::vector<std::vector<glm::vec2>> holes;
  Grid grid;
  std::vector<std::uint8_t> tiles;
  ShapeOptions options;

  Result<ShapeId> add_to(World& world) const {
    if (kind == Kind::line) return world.add_line(points, options);
    if (kind == Kind::loop) return world.add_loop(points, options);
    if (kind == Kind::solid) return world.add_solid_with_holes(points, holes, options);
    return world.add_grid(grid, tiles, options);
  }
};

class SceneDice {
 public:
  SceneDice(Dice& dice, Terrain terrain) : dice_(dice), terrain_(terrain) {}

  /// The lattice's spacing.
  float unit() const {
    if (terrain_ == Terrain::far) return 64;
    if (terrain_ == Terrain::tiny) return 0x1p-27F;
    return terrain_ == Terrain::huge || terrain_ == Terrain::grazing ? 0x1p22F : 1;
  }

  glm::vec2 corner() { return point(2); }
  /// On the lattice or halfway between its points.
  glm::vec2 eye() { return point(dice_.one_in(2) ? 2 : 1); }

  Transform transform() {
    if (terrain_ == Terrain::far || dice_.one_in(3)) return {.position = {steps(-2, 2), steps(-2, 2)}};
    return {.position = {steps(-1, 1), steps(-1, 1)}, .rotation = angle()};
  }

  ShapeSpec shape() {
    ShapeSpec spec;
    spec.options.layers = dice_.one_in(5) ? 2 : 1;
    spec.options.enabled = !dice_.one_in(12);
    if (dice_.one_in(8)) spec.options.transform = transform();
    const int choice = dice_.between(0, 11);
    if (choice < 5) {
      spec.kind = choice == 0 ? ShapeSpec::Kind::loop : ShapeSpec::Kind::line;
      spec.points = ring(choice < 2 ? dice_.between(2, 5) : 2);
      spec.options.one_way = dice_.one_in(5);
    } else if (choice < 9) {
      spec.kind = ShapeSpec::Kind::solid;
      spec.points = tile();
    } else if (choice < 11 || terrain_ == Terrain::tiny) {
      spec.kind = ShapeSpec::Kind::solid;
      spec.points = ring(dice_.between(2, 6));
      if (dice_.one_in(3)) spec.holes.push_back(dice_.one_in(2) ? tile() : ring(3));
    } else {
      spec.kind = ShapeSpec::Kind::grid;
      spec.grid = {dice_.between(1, 4), dice_.between(1, 4), {unit(), unit()}};
      for (int i = 0; i < spec.grid.width * spec.grid.height; ++i)
        spec.tiles.push_back(dice_.one_in(2) ? 1 : 0);
      spec.options.transform.position = corner();
    }
    return spec;
  }

  VisibilityQuery query() {
    VisibilityQuery query{.eye = eye()};
    if (dice_.one_in(3)) query.range = dice_.one_in(3) ? dice_.fraction() * 8 * unit() : steps(0, 14) * 0.5F;
    if (dice_.one_in(4)) {
      query.direction = angle();
      query.cone = dice_.one_in(2) ? dice_.fraction() * 8 : eighths(dice_.between(0, 4) * 2);
    }
    if (dice_.one_in(4)) query.mask = static_cast<std::uint32_t>(dice_.between(0, 2));
    return query;
  }

  /// One of a few levels, so that tops, bottoms and eyes are often level, and sight lines meet edges exactly.
  float height() { return coordinate_height(dice_.between(0, 4)); }

  void raise(ShapeOptions& options) {
    options.bottom = dice_.one_in(2) ? 0 : height();
    options.top = dice_.one_in(4) ? unlimited_height : std::max(options.bottom, height());
    options.material = static_cast<ShapeMaterial>(dice_.one_in(2) ? 0 : dice_.between(0, 2));
  }

  void raise(VisibilityQuery& query) {
    query.height = dice_.one_in(3) ? 0 : height();
    if (dice_.one_in(6)) query.taller_than = height();
    query.bodies = !dice_.one_in(6);
  }

 private:
  float coordinate_height(int level) {
    const bool is_rough = (terrain_ == Terrain::nudged || terrain_ == Terrain::soup) && level > 0;
    return is_rough ? coordinate(2 * level, 0) : static_cast<float>(level) * unit();
  }

  float steps(int low, int high) { return static_cast<float>(dice_.between(low, high)) * unit(); }

  static float eighths(int count) { return static_cast<float>(count * static_cast<double>(full_turn / 8)); }
  float angle() { return dice_.one_in(3) ? dice_.fraction() * 16 - 8 : eighths(dice_.between(-4, 8)); }

  /// `halves` half steps from the middle of the lattice.
  float coordinate(int halves, float far_offset) {
    const float plain = static_cast<float>(halves) * 0.5F * unit();
    if (terrain_ == Terrain::far) return plain + far_offset;
    if (terrain_ == Terrain::soup) return plain + dice_.fraction();
    if (terrain_ != Terrain::nudged) return plain;
    const int nudge = dice_.between(-2, 2) / 2;
    return halves == 0 ? static_cast<float>(nudge) * 0x1p-28F
                       : std::bit_cast<float>(std::bit_cast<std::int32_t>(plain) + nudge);
  }

  glm::vec2 point(int stride) {
    if (terrain_ == Terrain::grazing) {
      const int size = dice_.one_in(3) ? dice_.between(-3, 3) : dice_.between(-4, 4) * 632811;
      const float scale = dice_.one_in(3) ? 0x1p-28F : 1;
      const int off_line = dice_.one_in(8) ? dice_.between(-4, 4) * 999983 : dice_.between(-2, 2) / 2;
      return {static_cast<float>(3 * size) * scale, static_cast<float>(2 * size + off_line) * scale};
    }
    const float x = coordinate(dice_.between(-8 / stride, 8 / stride) * stride, 1000000);
    return {x, coordinate(dice_.between(-8 / stride, 8 / stride) * stride, -500000)};
  }

  std::vector<glm::vec2> ring(int count) {
    std::vector<glm::vec2> points(count);
    for (glm::vec2& point : points) point = corner();
    return points;
  }

  std::vector<glm::vec2> tile() {
    const glm::vec2 low = corner();
    const glm::vec2 high{low.x + steps(1, 2), low.y + unit()};
    return {low, {high.x, low.y}, high, {low.x, high.y}};
  }

  Dice& dice_;
  Terrain terrain_;
};

}  // namespace sightline::testing
