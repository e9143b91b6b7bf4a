// Handles and options for the shapes in a World.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <vector>

#include "sightline/geometry.hpp"

namespace sightline {

/// Names a shape in one World. The default names none. Once its shape is removed a handle is stale for good.
struct ShapeId {
  std::uint32_t index = 0;  ///< Small, and used again after a removal.
  std::uint32_t generation = 0;

  explicit operator bool() const { return generation != 0; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 of a defaulted <=> for a pointer
  friend auto operator<=>(const ShapeId&, const ShapeId&) = default;
};

inline constexpr std::uint32_t all_layers = 0xffffffff;

/// Absolute: rotate about the shape's origin, then translate.
struct Transform {
  glm::vec2 position{0, 0};
  float rotation = 0;  ///< Radians from +x toward +y. The float nearest a quarter turn is exactly that turn.

  friend bool operator==(const Transform&, const Transform&) = default;
};

/// A `top` that nothing passes over. Anything larger means the same.
inline constexpr float unlimited_height = 4 * coordinate_limit;

enum class ShapeMaterial : std::uint8_t {
  opaque,  ///< Blocks light and sight.
  /// A character or a prop that is drawn upright. It blocks light and sight, but never shades a point within
  /// its own footprint, nor hides anything from a lamp or an eye that is inside it.
  body,
  glass,  ///< Multiplies light by the shape's `color`, and is clear to sight. Rays and casts hit it.
  /// Smoke, fog or water, for solids and grids only. Light is multiplied by `color` for each `thickness` of
  /// its way inside. Sight, rays and casts pass through it.
  mist,
};

struct ShapeOptions {
  Transform transform{};
  std::uint32_t layers = 1;  ///< The shape blocks queries whose mask shares a bit with this.
  std::uint64_t user_data = 0;
  bool enabled = true;
  /// Lines and loops only. Each wall blocks only eyes with `orientation(from, to, eye) < 0`, so a loop
  /// wound from +x toward +y can be seen out of, but not into.
  bool one_way = false;
  float bottom = 0;              ///< Its lowest height above the floor, 0 to `coordinate_limit`.
  float top = unlimited_height;  ///< Its highest: `bottom` or more. A solid is closed above and below.
  ShapeMaterial material = ShapeMaterial::opaque;
  /// Each channel 0 to 1: the light that glass or mist lets through, or that an opaque wall bounces.
  glm::vec3 color{1, 1, 1};
  glm::vec3 emission{0, 0, 0};  ///< Each channel 0 to 65,536: the glow that an opaque wall gives off.
  float thickness = 100;  ///< Of the mist that lets `color` through. Above 0, and at most `coordinate_limit`.

  friend bool operator==(const ShapeOptions&, const ShapeOptions&) = default;
};

/// The layout of a tile grid. Cell (0, 0) reaches from the shape's origin to `cell_size`.
struct Grid {
  int width = 0;   ///< Cells, 1 to 32,768, with at most 2^26 in the grid.
  int height = 0;  ///< Likewise.
  /// At least 2^-20, and at least 2^-20 times the grid's largest world coordinate, so floats tell cells
  /// apart.
  glm::vec2 cell_size{1, 1};
};

/// One wall, where it stands now.
struct Wall {
  Segment segment{};
  ShapeId shape{};
  std::uint32_t wall = 0;  ///< Its number within the shape.
  bool solid = false;      ///< It is part of a solid's outline, or a tile grid's.
  bool one_way = false;
  /// 1 if its shape's inside is known to lie on its left (from +x toward +y), -1 if on its right, and else 0.
  /// It is known for tile grids, and for most closed outlines of up to 64 walls that do not meet themselves.
  std::int8_t winding = 0;
  bool has_moved = false;  ///< Its shape has, since it was added.
};

/// A few shapes, held by value: `{}`, `player`, `{player, shield}`, or a vector, array or span of them.
/// Up to eight need no allocation.
class ShapeSet {
 public:
  ShapeSet() = default;
  ShapeSet(ShapeId shape) { insert(shape); }
  ShapeSet(std::initializer_list<ShapeId> shapes) {
    for (ShapeId shape : shapes) insert(shape);
  }
  template <class Shapes,
            class = std::enable_if_t<std::is_convertible_v<const Shapes&, std::span<const ShapeId>>>>
  ShapeSet(const Shapes& shapes) {
    for (ShapeId shape : shapes) insert(shape);
  }

  void insert(ShapeId shape) {
    if (few_count_ < few_.size()) {
      few_[few_count_++] = shape;
    } else {
      more_.push_back(shape);
    }
  }
  bool empty() const { return few_count_ == 0; }
  bool contains(ShapeId shape) const {
    for (std::size_t i = 0; i < few_count_; ++i) {
      if (few_[i] == shape) return true;
    }
    for (ShapeId other : more_) {
      if (other == shape) return true;
    }
    return false;
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t i = 0; i < few_count_; ++i) visit(few_[i]);
    for (ShapeId shape : more_) visit(shape);
  }

  /// True for the same shapes given in the same order.
  friend bool operator==(const ShapeSet&, const ShapeSet&) = default;

 private:
  std::array<ShapeId, 8> few_{};
  std::size_t few_count_ = 0;
  std::vector<ShapeId> more_;
};

}  // namespace sightline
