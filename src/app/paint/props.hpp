// Small things that move, drawn as triangles each frame.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "app/paint/fog.hpp"
#include "app/paint/framing.hpp"
#include "app/paint/triangles.hpp"
#include "sightline/light.hpp"

namespace sightline::app {

enum class PropKind : std::uint8_t { halo, flame, figure, smoke };

struct Prop {
  PropKind kind = PropKind::halo;
  glm::vec2 position{0, 0};
  float radius = 1;
  Color color{1, 1, 1};
  float rotation = 0;
  std::optional<glm::vec2> ground{};  ///< For one in the air: the place under it. It is drawn at `position`.
  float opacity = 1;
};

/// What Texture::props holds.
const Bitmap& prop_pictures();

/// Figures and smoke go under the light, and the rest are added over it. Replaces `triangles` with one group.
void prop_triangles(std::span<const Prop> props, bool figures, const Framing& view, Fog& fog,
                    std::vector<Vertex>& triangles);

}  // namespace sightline::app
