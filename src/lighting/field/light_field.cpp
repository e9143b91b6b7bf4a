// Starting a frame, and the public face of the field and of the meter.
#include "lighting/field/field.hpp"
#include "sightline/light_map.hpp"

namespace sightline {
namespace detail::lighting {

Result<Field*> Field::of(LightField& field) {
  if (field.data_ && field.data_->world_ != nullptr) return field.data_.get();
  return Error{ErrorCode::bad_argument, "this LightField holds no frame: call update, and check its result"};
}

Result<void> Field::update(const World& world, const Frame& frame) {
  bool same_lamps = world_ != nullptr && frame.lights.size() == lights_.size();
  world_ = nullptr;
  const Camera& camera = frame.camera;
  auto valid = validate_camera(camera);
  if (!valid) return valid;
  for (std::size_t i = 0; i < frame.viewers.size(); ++i) {
    if (valid = validate_viewer(frame.viewers[i]); !valid) return in_list("viewers", i, valid.error());
  }
  // Only valid lamps are ever copied, so one that equals its copy needs no check.
  lights_.resize(frame.lights.size());
  for (std::size_t i = 0; i < lights_.size(); ++i) {
    const Light& light = frame.lights[i];
    Light& copy = lights_[i];
    if (copy == light) continue;
    glow.relight();
    if (auto checked = validate(light); !checked) return in_list("lights", i, checked.error());
    copy.color = light.color;
    copy.intensity = light.intensity;
    same_lamps = same_lamps && copy == light;
    copy = light;
  }
  for (std::size_t i = 0; i < frame.suns.size(); ++i) {
    if (auto checked = validate(frame.suns[i]); !checked) return in_list("suns", i, checked.error());
  }
  if (auto copied = zones.update(frame.zones); !copied) return copied;
  if (auto checked = validate(frame.settings); !checked) return checked;

  if (!same_lamps || frame.settings != frame_.settings ||
      !std::equal(suns_.begin(), suns_.end(), frame.suns.begin(), frame.suns.end()))
    glow.relight();
  suns_.assign(frame.suns.begin(), frame.suns.end());
  viewers_.assign(frame.viewers.begin(), frame.viewers.end());
  frame_ = {lights_, camera, frame.settings, viewers_, frame.explored, suns_, zones.all()};
  world_ = &world;
  direct.update(world, frame_, same_lamps);
  return {};
}

}  // namespace detail::lighting

LightField::LightField() noexcept = default;
LightField::LightField(ParallelFor parallel_for)
    : data_(std::make_unique<detail::lighting::Field>(std::move(parallel_for))) {}
LightField::LightField(LightField&& other) noexcept = default;
LightField& LightField::operator=(LightField&& other) noexcept = default;
LightField::~LightField() = default;

Result<void> LightField::update(const World& world, const Frame& frame) {
  if (!data_) *this = LightField(ParallelFor());
  return data_->update(world, frame);
}

Result<Color> LightField::light_at(glm::vec2 point, std::uint32_t receiver) {
  if (auto checked = detail::lighting::check({detail::lighting::place_in_world("point", point)}); !checked)
    return checked.error();
  const auto field = detail::lighting::Field::of(*this);
  if (!field) return field.error();
  return field.value()->light_at(detail::stored(point), receiver);
}

Result<Color> LightField::air_at(glm::vec2 point) {
  if (auto checked = detail::lighting::check({detail::lighting::place_in_world("point", point)}); !checked)
    return checked.error();
  const auto field = detail::lighting::Field::of(*this);
  if (!field) return field.error();
  return field.value()->air_at(detail::stored(point));
}

Result<float> LightField::sight_at(glm::vec2 point, ShapeId shape) {
  if (auto checked = detail::lighting::check({detail::lighting::place_in_world("point", point)}); !checked)
    return checked.error();
  const auto held = detail::lighting::Field::of(*this);
  if (!held) return held.error();
  detail::lighting::Field& field = *held.value();
  if (shape && !field.world().contains(shape))
    return Error{ErrorCode::stale_shape, "shape names none in this world"};
  if (!detail::lighting::has_fog(field.frame())) return 1.0F;
  return (shape ? field.sight().of_shape(field.world(), shape, field.walls) : field.sight().at(point)).seen;
}

Result<void> LightField::sample(std::span<const glm::vec3> points, std::span<LightSample> out,
                                std::uint32_t receiver) {
  if (out.size() != points.size()) return Error{ErrorCode::bad_argument, "out must be as long as points"};
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (within_limit(glm::vec2(points[i])) && points[i].z >= 0 && points[i].z <= coordinate_limit) continue;
    const char* const rule = "] must be within 16777216 of 0 on each axis, with a z of 0 or more";
    return Error{ErrorCode::bad_coordinate, "points[" + std::to_string(i) + rule};
  }
  const auto field = detail::lighting::Field::of(*this);
  if (!field) return field.error();
  return field.value()->sample(points, out, receiver);
}

/// A meter reads neither the camera nor the viewers, so it does not check them.
static Frame lighting_of(const Frame& frame) {
  return {.lights = frame.lights, .settings = frame.settings, .suns = frame.suns, .zones = frame.zones};
}

Result<Color> LightMeter::light_at(const World& world, const Frame& frame, glm::vec2 point) {
  if (auto updated = field_.update(world, lighting_of(frame)); !updated) return updated.error();
  return field_.light_at(point);
}

Result<void> LightMeter::sample(const World& world, const Frame& frame, std::span<const glm::vec3> points,
                                std::span<LightSample> out) {
  if (auto updated = field_.update(world, lighting_of(frame)); !updated) return updated;
  return field_.sample(points, out);
}

Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point) {
  return LightMeter().light_at(world, frame, point);
}

}  // namespace sightline
