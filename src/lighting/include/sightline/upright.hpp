// Sprites that stand on the floor, for a game seen in three-quarter view.
#pragma once

#include <cstddef>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>

#include "sightline/light_map.hpp"
#include "sightline/surface.hpp"

namespace sightline {

namespace detail::lighting {
struct UprightMeshData;
}  // namespace detail::lighting

/// A picture that stands at its feet and faces the camera. It is drawn `zoom` times its size, however the
/// camera squashes the floor, so a step up it is a step in height over the camera's `height_scale`. Lengths
/// are in world units.
struct UprightSprite {
  glm::vec2 feet{0, 0};  ///< Where it stands. For a wall's front, this is on the wall's own outline.
  glm::vec2 size{0, 0};  ///< Of the whole picture, 0 to `coordinate_limit` each way. Set it.
  /// The place in the picture that is at the feet, as a part of its size from the top left. Each is from -16
  /// to 16. Whatever is drawn below the floor is lit as the lowest part above it.
  glm::vec2 pivot{0.5F, 1};
  /// The shape that casts its shadow, if that is a ShapeMaterial::body. Light is then taken only within the
  /// footprint, so a picture that is wider is shaded neither by its own body nor by a wall that it overlaps.
  /// Under fog the sprite is as seen and as known as the best part of this shape's outline, whatever its
  /// material. A shape that has been removed is an error.
  ShapeId body{};
  bool flip = false;  ///< Mirrors it about its feet.
  float lift =
      0;  ///< The feet's height above the ground, 0 to `coordinate_limit`, as in a jump or on top of a crate.
  /// The columns and rows of the grid at whose corners light is measured, up to 256 each. With 0 there are
  /// eight rows, and two columns with a body or up to 64 square cells without.
  glm::ivec2 cells{0, 0};
  std::uint32_t receiver = 1;  ///< Only lights whose `receivers` share a bit with this light it.
};

struct UprightVertex {
  glm::vec2 position{0, 0};      ///< In the camera's screen units.
  glm::vec2 uv{0, 0};            ///< In the picture, from 0 at its top left to 1.
  Color light{0, 0, 0};          ///< Multiply the picture by it. It may be above 1, if `overbright` is on.
  glm::vec3 direction{0, 0, 0};  ///< As in LightSample.
};

/// Where one sprite is in an UprightMesh. A sprite with no size has no cells and no vertices.
struct UprightPart {
  glm::ivec2 cells{0, 0};  ///< The grid's columns and rows. There is one more corner each way.
  std::size_t first_vertex = 0;
  std::size_t vertex_count = 0;
  std::size_t first_index = 0;
  std::size_t index_count = 0;
};

/// Sprites or surfaces as lit triangles, for any engine to draw after it has lit the floor. Keep one from
/// frame to frame: it holds the scratch memory.
class UprightMesh {
 public:
  UprightMesh() noexcept;
  UprightMesh(UprightMesh&& other) noexcept;
  UprightMesh& operator=(UprightMesh&& other) noexcept;
  ~UprightMesh();

  /// Lights all of a frame's sprites into one buffer, in order, on the field's threads. Each corner is lit as
  /// by LightField::sample. Out of the viewers' sight, memory stands in for the light, as on the floor. An
  /// error leaves no vertices.
  Result<void> build(LightField& field, std::span<const UprightSprite> sprites);
  /// The same for one sprite.
  Result<void> build(LightField& field, const UprightSprite& sprite);
  /// The same for surfaces, each of which is one part.
  Result<void> build(LightField& field, std::span<const Surface> surfaces);
  /// The short way, for a game with few lights and sprites: it updates a field of the mesh's own.
  Result<void> build(const World& world, const Frame& frame, const UprightSprite& sprite);

  /// One for each sprite.
  std::span<const UprightPart> parts() const;
  /// Those of the first part.
  glm::ivec2 cells() const;
  /// Each sprite's corners in turn, row by row from its picture's top left.
  std::span<const UprightVertex> vertices() const;
  /// Three for each triangle, counted from the first of all the vertices. `flip` reverses their winding.
  std::span<const int> indices() const;

 private:
  std::unique_ptr<detail::lighting::UprightMeshData> data_;
};

}  // namespace sightline
