#include "lighting/sprites/footing.hpp"

namespace sightline::detail::lighting {
namespace {

glm::vec2 point_in_world(Vec point) {
  constexpr Vec limit{coordinate_limit, coordinate_limit};
  return narrow(clamp_between(point, limit * -1, limit));
}

}  // namespace

Footing::Footing(const World& world, Vec right, Vec front, const UprightSprite& sprite)
    : world_(&world),
      right_(right),
      front_(front),
      feet_(widen(sprite.feet)),
      hair_(std::max(std::min(sprite.size.x, sprite.size.y) / 256.0, length(feet_) * 0x1p-21)) {
  // A prop's feet are often on the front of its body, and rounding may leave them just outside.
  for (Vec inside : {feet_ - front_ * hair_, feet_, feet_ + front_ * hair_}) {
    if (!world.covers(sprite.body, point_in_world(inside))) continue;
    if (world.options(sprite.body).value().material != ShapeMaterial::body) break;
    body_ = sprite.body;
    feet_ = inside;
    return;
  }
  feet_ = feet_ + front_ * hair_;
}

glm::vec2 Footing::under(double across) const {
  const Vec point = feet_ + right_ * across;
  return body_ ? edge_toward(point).inside : point_in_world(point);
}

float Footing::explored_around(const ExploredMap& map, double reach) const {
  float most = 0;
  for (Vec way : {right_, right_ * -1, front_, front_ * -1}) {
    most = std::max(most, map.explored_at(edge_toward(feet_ + way * reach).outside));
  }
  return most;
}

/// To each side of the body's outline, on the way from the feet. Both are the point if that is inside.
Footing::Crossing Footing::edge_toward(Vec point) const {
  Crossing crossing{point_in_world(feet_), point_in_world(point)};
  if (world_->covers(body_, crossing.outside)) return {crossing.outside, crossing.outside};
  for (int step = 0; step < 6; ++step) {
    // Never exactly half, which would often land on the outline of a body of round size.
    const glm::vec2 between = narrow(mix(widen(crossing.inside), widen(crossing.outside), 0.49));
    (world_->covers(body_, between) ? crossing.inside : crossing.outside) = between;
  }
  return crossing;
}

}  // namespace sightline::detail::lighting
