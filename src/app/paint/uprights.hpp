// Sprites that stand up from the floor, in a three-quarter view: a point at height z is drawn z higher on
// screen. The light map holds only the floor's light, so these are drawn after it, from back to front. Each
// is a grid of quads whose corners are lit at their own places in space: by UprightMesh if it is a flat
// picture that faces the viewer, and by LightField::sample if it stands for a roof or a tree's crown.
#pragma once

#include <cstdint>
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

/// The surface in space that a picture stands for.
enum class Form : std::uint8_t {
  wall,     ///< Upright, facing +y.
  column,   ///< Upright and rounded: a person or a prop.
  slope,    ///< It rises away from the origin at 45 degrees: a roof.
  ball,     ///< A sphere about its origin, as wide as the picture.
  shining,  ///< It takes no light: a lit window.
};

struct Upright {
  const Cutout* cutout = nullptr;
  glm::vec3 origin{0, 0, 0};  ///< Greater y is drawn later. At the same y, the list's order holds.
  Form form = Form::wall;
  float opacity = 1;
  bool mirrored = false;  ///< For a wall or a column, like `body`.
  ShapeId body{};         ///< As in UprightSprite.
  bool moves = false;     ///< If so, it is not remembered: it shows only in sight.
};

class UprightMesher {
 public:
  /// Replaces `triangles` with those of the uprights that show, lit and in order. `frame` is the field's.
  Result<void> build(LightField& field, const Frame& frame, Fog& fog, std::span<const Upright> uprights,
                     const Framing& view, std::vector<Vertex>& triangles);

 private:
  Result<void> light_shown(LightField& field, const Frame& frame);
  Result<void> leave_zones(const Frame& frame);
  void hide_curved(Fog& fog);

  std::vector<Upright> shown_;
  std::vector<UprightSprite> sprites_;  // The flat ones,
  UprightMesh mesh_;
  std::vector<glm::vec3> points_;  // and the corners of the curved ones, row by row.
  std::vector<LightSample> samples_;
  World no_walls_;
  LightField zones_alone_;
  std::vector<LightSample> ambients_;
  std::vector<Vertex> corners_;
};

}  // namespace sightline::app
