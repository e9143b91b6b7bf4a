// Small things that move, drawn as triangles each frame.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "app/paint/fog.hpp"
#include "app/paint/framing.hpp"
#include "app/paint/triangles.hpp"
#include "sightline/light.hpp"

namespace sightline::app {

enum class PropKind : std::uint8_t { halo, flame, figure };

struct Prop {
  PropKind kind = PropKind::halo;
  glm::vec2 position{0, 0};
  float radius = 1;
  Color color{1, 1, 1};
  float rotation = 0;
  float lift = 0;  ///< In a three-quarter view: how far below `position` the ground under it is.
};

/// What Texture::props holds.
const Bitmap& prop_pictures();

/// Figures go under the light, and the rest are added over it. Replaces `triangles` with one group.
void prop_triangles(std::span<const Prop> props, bool figures, const Framing& view, Fog& fog,
                    std::vector<Vertex>& triangles);

}  // namespace sightline::app
