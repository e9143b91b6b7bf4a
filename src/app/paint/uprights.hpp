// Pictures that stand above the floor. The light map holds only the floor's light, so these are drawn after
// it, from back to front. Each is a grid of quads whose corners are lit at their own places in space: by
// UprightMesh if it is a sprite or a surface, and by LightField::sample if it stands for a tree's crown.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "app/paint/fog.hpp"
#include "app/paint/framing.hpp"
#include "app/paint/triangles.hpp"
#include "sightline/upright.hpp"

namespace sightline::app {

/// The sides of a cutout are multiples of this, in world units, so that its quads meet between texels.
inline constexpr float cutout_step = 4;

/// One picture in a sheet of them.
struct Cutout {
  Rect source{};  ///< From 0 to 1 across the sheet.
  Rect box{};     ///< What it covers as it is drawn, in world units from its origin.
};

/// What a picture stands for in space.
enum class Form : std::uint8_t {
  wall,     ///< Upright, facing the viewer.
  column,   ///< Upright and rounded: a person or a prop.
  plane,    ///< The Upright's `surface`: a roof, a deck or a wall at any angle.
  ball,     ///< A sphere about its origin, as wide as the picture, in a view that is not tilted.
  shining,  ///< It takes no light: a lit window.
};

struct Upright {
  Cutout cutout{};
  glm::vec3 origin{0, 0, 0};
  Form form = Form::wall;
  float opacity = 1;
  bool mirrored = false;  ///< For a wall or a column, like `body`.
  ShapeId body{};         ///< As in UprightSprite.
  bool moves = false;     ///< If so, it is not remembered: it shows only in sight.
  /// Greater is drawn later, and among equals the list's order holds. The default is the origin's y.
  std::optional<float> depth{};
  Surface surface{};
};

class UprightMesher {
 public:
  /// Replaces `triangles` with those of the uprights that show, lit and in order. `floor` is the frame's.
  Result<void> build(LightField& field, float floor, Fog& fog, std::span<const Upright> uprights,
                     const Framing& view, std::vector<Vertex>& triangles);

 private:
  Result<void> light_shown(LightField& field);
  void hide_balls(Fog& fog);
  void add_plane(const Upright& upright, const UprightPart& part, std::vector<Vertex>& triangles) const;

  std::vector<Upright> shown_;
  std::vector<UprightSprite> sprites_;
  UprightMesh sprite_mesh_;
  std::vector<Surface> surfaces_;
  UprightMesh surface_mesh_;
  std::vector<glm::vec3> points_;  // The corners of the balls, row by row.
  std::vector<LightSample> samples_;
  std::vector<Vertex> corners_;
};

}  // namespace sightline::app
