// The floor under an upright sprite.
//
// A sprite is a rectangle in space that stands on a line through its feet. That line is often where light
// changes at once: a wall's front stands on the wall's own outline, ends in corners, and may reach a roof. So
// light is measured a hair in front of the rectangle, and a hair inside its edges.
#pragma once

#include "lighting/math/vectors.hpp"
#include "sightline/upright.hpp"

namespace sightline::detail::lighting {

struct Footing {
  const World* world;
  Vec right;  ///< The screen's right and down, in the world.
  Vec front;
  Vec feet{};
  double hair = 0;
  ShapeId body{};  ///< None unless the sprite's is a body, with the feet in it.

  void stand(const UprightSprite& sprite) {
    feet = widen(sprite.feet);
    const double step = std::ldexp(0x1p-23, std::ilogb(std::max({std::abs(feet.x), std::abs(feet.y), 1e-9})));
    hair = std::max(std::min(sprite.size.x, sprite.size.y) / 256.0, 3 * step);  // Of the floats there.
    // A prop's feet are often on the front of its body, and rounding may leave them just outside.
    for (Vec inside : {feet - front * hair, feet, feet + front * hair}) {
      if (body || !world->covers(sprite.body, narrow(kept_in_world(inside)))) continue;
      if (world->options(sprite.body).value().material != ShapeMaterial::body) break;
      body = sprite.body;
      feet = inside;
    }
    if (!body) feet = feet + front * hair;
  }

  /// Where light is measured for the part of the picture that is so far to the right of the feet.
  glm::vec2 under(double across) const {
    return body ? edge_toward(feet + right * across) : narrow(kept_in_world(feet + right * across));
  }

  /// Just inside the body's outline, on the way to a point. It is the point itself if that is in.
  glm::vec2 edge_toward(Vec point) const {
    glm::vec2 inside = narrow(kept_in_world(feet));
    glm::vec2 outside = narrow(kept_in_world(point));
    if (world->covers(body, outside)) return outside;
    for (int step = 0; step < 6; ++step) {
      // Never exactly half, which would often land on the outline of a body of round size.
      const glm::vec2 middle = narrow(mix(widen(inside), widen(outside), 0.49));
      (world->covers(body, middle) ? inside : outside) = middle;
    }
    return inside;
  }
};

}  // namespace sightline::detail::lighting
