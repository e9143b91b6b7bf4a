// What an UprightMesh holds. Each sprite or surface is a grid, and the field is asked for the light at its
// corners. sprite_grids.cpp and surface_grids.cpp lay the grids out, and upright_mesh.cpp lights and joins
// them.
#pragma once

#include "lighting/field/field.hpp"
#include "lighting/sprites/footing.hpp"

namespace sightline::detail::lighting {

struct UprightMeshData {
  void clear();
  /// Adds a grid that is as seen as the shape, if one is named. With no cells it has no vertices.
  const UprightPart& add_part(glm::ivec2 cells, ShapeId shape);

  // These two check their items, and add a part and some groups for each. `is_list` says how an error is to
  // name one.
  Result<void> lay_out(const Field& field, std::span<const UprightSprite> sprites, bool is_list);
  Result<void> lay_out(const Field& field, std::span<const Surface> surfaces, bool is_list);
  // These two place a part's vertices on the screen, and its spots in the world.
  void place(const Frame& frame, const UprightSprite& sprite, std::size_t number);
  void place(const Frame& frame, const Surface& surface, std::size_t number);

  template <class Item>
  Result<void> build(LightField& source, std::span<const Item> items, bool is_list);
  void find_fog(Field& field);
  void hide_unseen(const Frame& frame, const Sight& sight, std::size_t number);
  void finish(const UprightPart& part, bool overbright);

  /// How well a part's shape is seen and known.
  struct Fog {
    ShapeId shape;
    Sight::Seen sight{};
    float known = 0;
    /// If the shape is a tile grid, it counts only round this surface. That is null for a sprite.
    const Surface* surface = nullptr;
  };

  std::vector<UprightPart> parts;
  std::vector<Fog> fogs;          ///< One for each part.
  std::vector<Footing> footings;  ///< One for each sprite.
  std::vector<SpotGroup> groups;
  // These lists never shrink, so that nothing is filled with zeros first.
  std::vector<UprightVertex> vertices;
  std::vector<int> indices;
  std::vector<Spot> spots;  ///< One for each vertex, like the samples, but column by column.
  std::vector<LightSample> samples;
  std::size_t vertex_count = 0;
  std::size_t index_count = 0;
  LightField own_field;
};

}  // namespace sightline::detail::lighting
