#include "lighting/face_cache.hpp"
#include "lighting/front_end.hpp"
#include "lighting/validate.hpp"
#include "sightline/light_map.hpp"

namespace sightline {

struct detail::lighting::LightMeterData {
  FrontEnd front_end{ShadowForm::slivers};
  FaceCache faces;

  /// Blends `value(centre)` of the four texels around the point.
  template <class Value>
  static Color between_texels(Vec point, double side, const Value& value) {
    const Vec at{point.x / side - 0.5, point.y / side - 0.5};
    const Vec first{std::floor(at.x), std::floor(at.y)};
    const glm::vec2 part = narrow(at - first);
    const auto texel = [&](double x, double y) { return value((first + Vec{x, y}) * side); };
    const auto row = [&](double y) { return texel(0.5, y) * (1 - part.x) + texel(1.5, y) * part.x; };
    return row(0.5) * (1 - part.y) + row(1.5) * part.y;
  }

  /// The value of one pixel of the given size, or of a point if that is 0.
  Color pixel_at(const World& world, const Frame& frame, Vec point, double pixel) {
    const auto floor_at = [&](Vec at) { return front_end.floor_light_at(world, frame, at, pixel); };
    const Color floor = floor_at(point);
    const double depth = frame.settings.wall_depth;
    if (depth == 0 || depth < pixel / 4 || (pixel == 0 && !world.solid_at(narrow(point)))) return floor;
    const double step = pixel > 0 ? pixel : std::max(depth * 4e-3, length(point) * 0x1p-20);
    Color lit = floor;
    faces.prepare(world, frame, around(point, pixel), {});
    faces.for_each_piece([&](const FacePiece& piece) {
      const FaceSample face = sample(piece, depth, point, step);
      if (face.amount <= 0) return;
      const Color before = pixel == 0 ? floor_at(face.floor) : between_texels(face.floor, pixel, floor_at);
      for (int c = 0; c < 3; ++c) {
        lit[c] = std::max(lit[c], floor[c] + (before[c] - floor[c]) * static_cast<float>(face.amount));
      }
    });
    return lit;
  }

  Color texels_at(const World& world, const Frame& frame, Vec point) {
    const double side = frame.settings.texel_size;
    const auto texel = [&](Vec centre) { return pixel_at(world, frame, centre, side); };
    if (frame.settings.texel_filter == TexelFilter::linear) return between_texels(point, side, texel);
    return texel(Vec{std::floor(point.x / side) + 0.5, std::floor(point.y / side) + 0.5} * side);
  }
};

LightMeter::LightMeter() noexcept = default;
LightMeter::LightMeter(LightMeter&& other) noexcept = default;
LightMeter& LightMeter::operator=(LightMeter&& other) noexcept = default;
LightMeter::~LightMeter() = default;

Result<Color> LightMeter::light_at(const World& world, const Frame& frame, glm::vec2 point) {
  if (!within_limit(point))
    return Error{ErrorCode::bad_coordinate, "point must be within 16777216 of 0 on each axis"};
  if (auto checked = detail::lighting::validate_lighting(frame); !checked) return checked.error();
  if (!data_) data_ = std::make_unique<detail::lighting::LightMeterData>();
  if (frame.settings.texel_size > 0) return data_->texels_at(world, frame, detail::stored(point));
  return data_->pixel_at(world, frame, detail::stored(point), 0);
}

Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point) {
  return LightMeter().light_at(world, frame, point);
}

}  // namespace sightline
