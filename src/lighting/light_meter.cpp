#include "lighting/faces/wall_faces.hpp"
#include "lighting/frame/validate.hpp"
#include "lighting/frame/zones.hpp"
#include "lighting/glow/glow.hpp"
#include "lighting/lamps/point_lights.hpp"
#include "sightline/light_map.hpp"

namespace sightline {

struct detail::lighting::LightMeterData {
  ShadowCache shadows;
  PointLights point_lights;
  Glow glow;
  Result<void> glow_status;  ///< Of this call.
  WallFaces faces;
  std::vector<Spot> spots;
  std::vector<Color> parts;
  std::vector<ShapeId> solids;

  void start(const Frame& frame) {
    glow_status = {};
    shadows.match(frame.lights.size(), [&](std::size_t i) {
      return shadow_key(frame.lights[i], frame.settings.shadow_quality, false);
    });
  }

  /// Calls `visit(spot's number, light, toward its source)` for each light that reaches each of the spots.
  template <class Visit>
  void add_lights(const World& world, const Frame& frame, std::span<const Spot> at, double pixel,
                  const Visit& visit) {
    parts.resize(at.size());
    for (std::size_t i = 0; i < frame.lights.size(); ++i) {
      const Light& light = frame.lights[i];
      const Vec centre = widen(light.position);
      const double reach = light.range + pixel / 2 + 0x1p-26;
      const auto is_near = [&](const Spot& spot) {
        return dot(spot.at - centre, spot.at - centre) <= reach * reach;
      };
      if (!shines(light) || std::none_of(at.begin(), at.end(), is_near)) continue;
      shadows.update(world, {&i, 1}, {});
      point_lights.from_lamp(world, light, shadows[i], at, pixel, parts);
      for (std::size_t j = 0; j < at.size(); ++j) {
        if (parts[j] == Color(0)) continue;
        const Vec toward = centre - at[j].at;
        visit(j, parts[j] * light.color * light.intensity,
              glm::vec3(toward.x, toward.y, height_of(light) - at[j].height));
      }
    }
    for (const SunLight& sun : frame.suns) {
      if (!shines(sun)) continue;
      const LightOrigin origin = LightOrigin::of(sun, frame.settings.shadow_quality);
      point_lights.from_sun(world, sun, frame.settings.shadow_quality, at, pixel, parts);
      for (std::size_t j = 0; j < at.size(); ++j)
        visit(j, parts[j] * sun.color * sun.intensity,
              glm::vec3(origin.centre.x, origin.centre.y, origin.height));
    }
  }

  /// Of the highest lid at the point, or of the floor.
  double shown_height(const World& world, Vec point) {
    if (world.summary().raised == 0) return 0;
    float height = 0;
    world.solids_in({narrow(point), narrow(point)}, solids);
    for (ShapeId solid : solids) {
      const ShapeOptions options = world.options(solid).value();
      if (shows_lid(options) && options.top > height && world.covers(solid, narrow(point)))
        height = options.top;
    }
    return height;
  }

  Color glow_at(const World& world, const Frame& frame, Vec point) {
    if (!glow_status) return Color(0);
    const Result<Color> found = glow.at(world, frame, shadows, narrow(point));
    if (!found) glow_status = found.error();
    return found ? found.value() : Color(0);
  }

  /// The lights and the glow on the floor or a lid, in a pixel of the given size, or at a point
  /// if that is 0.
  Color floor_light_at(const World& world, const Frame& frame, Vec point, double pixel) {
    Color sum = glow_at(world, frame, point);
    const Spot spot{point, shown_height(world, point)};
    add_lights(world, frame, {&spot, 1}, pixel, [&](std::size_t, Color light, glm::vec3) { sum += light; });
    return sum;
  }

  void sample_spots(const World& world, const Frame& frame, std::span<LightSample> out) {
    const auto brightness = [](Color color) { return color.x + color.y + color.z; };
    for (std::size_t i = 0; i < out.size(); ++i)
      out[i] = {ambient_at(frame.zones, frame.settings.ambient, spots[i].at)};
    glow_status = glow.add_to_samples(world, frame, shadows, spots, out);
    add_lights(world, frame, spots, 0, [&](std::size_t i, Color light, glm::vec3 toward) {
      out[i].light += light;
      const double distance = std::hypot(length({toward.x, toward.y}), static_cast<double>(toward.z));
      if (distance > 1e-20) out[i].direction += toward * static_cast<float>(brightness(light) / distance);
    });
    for (LightSample& sample : out) {
      if (brightness(sample.light) > 0) sample.direction /= brightness(sample.light);
    }
  }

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
    FaceSources sources{shadows};
    const auto glow_on_floor = [&](Vec at) {
      return glow_at(
          world, frame,
          clamp_between(at, {-coordinate_limit, -coordinate_limit}, {coordinate_limit, coordinate_limit}));
    };
    if (has_glow(world, frame.settings)) sources.glow = std::cref(glow_on_floor);
    return ambient_at(frame.zones, frame.settings.ambient, point) +
           faces.light_at(world, frame, sources, point, pixel, floor_light_at(world, frame, point, pixel));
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
  data_->start(frame);
  const Color light = frame.settings.texel_size > 0 ? data_->texels_at(world, frame, detail::stored(point))
                                                    : data_->pixel_at(world, frame, detail::stored(point), 0);
  if (!data_->glow_status) return data_->glow_status.error();
  return light;
}

Result<void> LightMeter::sample(const World& world, const Frame& frame, std::span<const glm::vec3> points,
                                std::span<LightSample> out) {
  if (out.size() != points.size()) return Error{ErrorCode::bad_argument, "out must be as long as points"};
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (within_limit(glm::vec2(points[i])) && points[i].z >= 0 && points[i].z <= coordinate_limit) continue;
    return Error{
        ErrorCode::bad_coordinate,
        "points[" + std::to_string(i) + "] must be within 16777216 of 0 on each axis, with a z of 0 or more"};
  }
  if (auto checked = detail::lighting::validate_lighting(frame); !checked) return checked;
  if (!data_) data_ = std::make_unique<detail::lighting::LightMeterData>();
  data_->start(frame);
  data_->spots.clear();
  for (glm::vec3 point : points) data_->spots.push_back({detail::stored(glm::vec2(point)), point.z});
  data_->sample_spots(world, frame, out);
  return data_->glow_status;
}

Result<Color> light_at(const World& world, const Frame& frame, glm::vec2 point) {
  return LightMeter().light_at(world, frame, point);
}

}  // namespace sightline
