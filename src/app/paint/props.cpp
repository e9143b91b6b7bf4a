#include "app/paint/props.hpp"

#include <cmath>

#include "app/paint/bake.hpp"

namespace sightline::app {
namespace {

constexpr int prop_kinds = 3;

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
          default:
            return figure_texel(at);
        }
      }).color;
  return made;
}

void prop_triangles(std::span<const Prop> props, bool figures, const Framing& view,
                    std::vector<Vertex>& triangles) {
  triangles.clear();
  for (const Prop& prop : props) {
    const auto pixels = static_cast<float>(prop.radius * view.zoom);
    const bool shows = touches(square(prop.position, prop.radius), view.area()) && pixels < 2048;
    if (!shows || (prop.kind == PropKind::figure) != figures) continue;
    const glm::vec2 center = view.to_screen(prop.position);
    const glm::vec2 across = heading(prop.rotation) * pixels;
    const glm::vec2 down(-across.y, across.x);
    const auto cell = static_cast<float>(prop.kind);
    add_quad(triangles,
             {center - across - down, center + across - down, center + across + down, center - across + down},
             {{cell / prop_kinds, 0}, {(cell + 1) / prop_kinds, 1}},
             Pixel(glm::min(prop.color, 1.0F) * 255.0F, 255));
  }
}

}  // namespace sightline::app
