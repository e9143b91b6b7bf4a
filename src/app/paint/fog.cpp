#include "app/paint/fog.hpp"

#include <glm/common.hpp>
#include <glm/vec4.hpp>

namespace sightline::app {

void Fog::update(LightField& field, const World& world, const Frame& frame) {
  field_ = &field;
  world_ = &world;
  frame_ = frame;
  polygons_.resize(frame.viewers.size());
  for (std::size_t i = 0; i < polygons_.size(); ++i) world.visibility(frame.viewers[i], polygons_[i]);
}

/// One that the first viewer sees through does not count.
ShapeId Fog::solid_at(glm::vec2 place) const {
  return world_->solid_at(place, {.mask = frame_.viewers[0].mask, .height = frame_.viewers[0].height});
}

float Fog::sight_of(glm::vec2 place) {
  const Result<float> sight = is_on() ? field_->sight_at(place, solid_at(place)) : Result<float>(1);
  return sight ? sight.value() : 0;
}

Color Fog::memory_at(glm::vec2 place) const {
  const float known = frame_.explored != nullptr ? frame_.explored->explored_at(place) : 0;
  return glm::mix(frame_.settings.unexplored, frame_.settings.remembered, known);
}

const VisibilityPolygon* Fog::polygon_round(glm::vec2 place) const {
  const ShapeId solid = is_on() ? solid_at(place) : ShapeId();
  for (const VisibilityPolygon& polygon : polygons_) {
    if (solid ? world_->is_seen(solid, polygon) : polygon.contains(place)) return &polygon;
  }
  return nullptr;
}

Result<void> Fog::hide(Bitmap& picture, const Bitmap& bare) {
  if (!is_on()) return {};
  const Frame white{.camera = frame_.camera,
                    .settings = {.ambient = Color(1),
                                 .wall_depth = frame_.settings.wall_depth,
                                 .floor = frame_.settings.floor},
                    .viewers = frame_.viewers};
  if (Result<void> drawn = sight_.draw(*world_, white, picture.size); !drawn) return drawn;
  const std::span<const std::uint8_t> sight = sight_.pixels();
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    Pixel& pixel = picture.pixels[i];
    const int seen = sight[4 * i];
    if (seen == 255 || pixel.a == 0) continue;
    const Pixel under =
        bare.empty() || bare.pixels[i].a == 0 ? Pixel(pixel.r, pixel.g, pixel.b, 0) : bare.pixels[i];
    pixel = (glm::ivec4(pixel) * seen + glm::ivec4(under) * (255 - seen)) / 255;
  }
  return {};
}

}  // namespace sightline::app
