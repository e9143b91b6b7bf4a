// The floor under an upright sprite.
//
// A sprite is a rectangle in space that stands on a line through its feet. That line is often where light
// changes at once: a wall's front stands on the wall's own outline, ends in corners, and may reach a roof. So
// light is measured a hair in front of the rectangle, and a hair inside its edges.
#pragma once

#include "lighting/math/vectors.hpp"
#include "sightline/upright.hpp"

namespace sightline::detail::lighting {

class Footing {
 public:
  /// `right` and `front` are the screen's right and down, in the world.
  Footing(const World& world, Vec right, Vec front, const UprightSprite& sprite);

  /// None unless it is a body, with the feet in it.
  ShapeId body() const { return body_; }
  double hair() const { return hair_; }

  /// Where light is measured for the part of the picture that is so far to the right of the feet.
  glm::vec2 under(double across) const;
  /// Nobody explores the inside of a body, so it is as well known as the best known floor beside it.
  float explored_around(const ExploredMap& map, double reach) const;

 private:
  struct Crossing {
    glm::vec2 inside;
    glm::vec2 outside;
  };

  Crossing edge_toward(Vec point) const;

  const World* world_;
  Vec right_;
  Vec front_;
  Vec feet_;
  double hair_;
  ShapeId body_{};
};

}  // namespace sightline::detail::lighting
