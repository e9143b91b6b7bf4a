#include "app/paint/props.hpp"

#include <cmath>
#include <utility>

#include "app/paint/bake.hpp"

namespace sightline::app {
namespace {

constexpr int prop_kinds = 4;

/// Seen from above and facing +x. `at` runs from -1 to 1 each way.
Texel figure_texel(glm::vec2 at) {
  const float head = glm::length(at - glm::vec2(0.04F, 0)) / 0.34F;
  const float body = glm::length((at + glm::vec2(0.08F, 0)) / glm::vec2(0.42F, 0.8F));
  const float arm = glm::length((at - glm::vec2(0.42F, 0.36F)) / glm::vec2(0.5F, 0.2F));
  const float nearest = glm::min(body, arm);
  const float shade =
      head < 1 ? 1 - 0.4F * head * head : 0.25F + 0.5F * ramp(1, 0.6F, nearest) * ramp(1, 1.4F, head);
  return {Color(shade), 0, ramp(1.04F, 0.96F, glm::min(head, nearest))};
}

/// Keeps the part of a convex polygon that is in a box.
void clip_to(const Rect& box, std::vector<glm::dvec2>& polygon, std::vector<glm::dvec2>& scratch) {
  for (int side = 0; side < 4 && !polygon.empty(); ++side) {
    const int axis = side % 2;
    const auto depth = [&](glm::dvec2 at) {
      return side < 2 ? at[axis] - box.min[axis] : box.max[axis] - at[axis];
    };
    scratch.clear();
    for (glm::dvec2 last = polygon.back(); const glm::dvec2 corner : polygon) {
      if ((depth(last) < 0) != (depth(corner) < 0))
        scratch.push_back(glm::mix(last, corner, depth(last) / (depth(last) - depth(corner))));
      if (depth(corner) >= 0) scratch.push_back(corner);
      last = corner;
    }
    polygon.swap(scratch);
  }
}

/// Appends what is in sight of a picture that covers a box, so that none of it spills past a wall.
void add_seen_part(std::vector<Vertex>& triangles, const Rect& box, const Rect& source, Pixel color,
                   const VisibilityPolygon& sight, const Framing& view) {
  std::vector<glm::dvec2> part;
  std::vector<glm::dvec2> scratch;
  for (glm::vec2 last = sight.vertices().back(); const glm::vec2 vertex : sight.vertices()) {
    part = {sight.eye(), std::exchange(last, vertex), vertex};
    clip_to(box, part, scratch);
    for (std::size_t i = 2; i < part.size(); ++i) {
      for (const glm::vec2 corner : {part[0], part[i - 1], part[i]}) {
        const glm::vec2 share = glm::clamp((corner - box.min) / (box.max - box.min), 0.0F, 1.0F);
        triangles.push_back({view.to_screen(corner), glm::mix(source.min, source.max, share), color});
      }
    }
  }
}

}  // namespace

const Bitmap& prop_pictures() {
  static const Bitmap made =
      bake({64 * prop_kinds, 64}, [](glm::vec2 point) {
        const glm::vec2 at = (glm::mod(point, 64.0F) - 32.0F) / 31.0F;
        const float radius = glm::length(at);
        switch (static_cast<PropKind>(int(point.x) / 64)) {
          case PropKind::halo:
            return Texel{Color(1), 0, ramp(1, 0.2F, radius) / (1 + 22 * radius * radius)};
          case PropKind::flame:
            return Texel{glm::mix(rgb(0xff6010), rgb(0xfff4c0), ramp(0.7F, 0.1F, radius)), 0,
                         ramp(1, 0.25F, radius)};
          case PropKind::smoke: {
            const float billow = grain(point * 2.0F, 32, 7);
            return Texel{Color(0.75F + 0.25F * billow), 0,
                         ramp(1, 0.15F, radius) * ramp(0.05F, 0.7F, billow)};
          }
          default:
            return figure_texel(at);
        }
      }).color;
  return made;
}

void prop_triangles(std::span<const Prop> props, bool figures, const Framing& view, Fog& fog,
                    std::vector<Vertex>& triangles) {
  triangles.clear();
  for (const Prop& prop : props) {
    const auto pixels = static_cast<float>(prop.radius * view.zoom);
    const bool shows = touches(square(prop.position, prop.radius), view.area()) && pixels < 2048;
    if (!shows || (prop.kind == PropKind::figure || prop.kind == PropKind::smoke) != figures) continue;
    const glm::vec2 ground = prop.ground.value_or(prop.position);
    const float seen = prop.opacity * fog.sight_of(ground);
    if (seen == 0) continue;
    const auto cell = static_cast<float>(prop.kind);
    const Rect source{{cell / prop_kinds, 0}, {(cell + 1) / prop_kinds, 1}};
    const Pixel color(glm::min(prop.color, 1.0F) * 255.0F, 255 * seen);
    // One that is in the air is drawn over other ground than its own.
    const VisibilityPolygon* const sight = figures || prop.ground ? nullptr : fog.polygon_round(ground);
    if (sight != nullptr && !sight->empty() && sight->circle_exposure(prop.position, prop.radius) < 0.999) {
      add_seen_part(triangles, square(prop.position, prop.radius), source, color, *sight, view);
      continue;
    }
    const glm::vec2 center = view.to_screen(prop.position);
    const glm::vec2 across = heading(prop.rotation) * pixels;
    const glm::vec2 down(-across.y, across.x);
    add_quad(triangles,
             {center - across - down, center + across - down, center + across + down, center - across + down},
             source, color);
  }
}

}  // namespace sightline::app
