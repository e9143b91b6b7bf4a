#include "lighting/height_reference.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <map>
#include <numeric>

namespace sightline::testing {

namespace {

double wedge(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

/// Points that fill the unit square evenly, whatever their number.
glm::dvec2 spread_out(std::size_t number, double first_step, double second_step) {
  return glm::fract(glm::dvec2(first_step, second_step) * static_cast<double>(number) + 0.5);
}

std::vector<glm::dvec2> points_of_disc(double radius, int count) {
  if (radius == 0) return {{0, 0}};
  std::vector<glm::dvec2> points;
  for (int i = 0; i < count; ++i) {
    const double angle = 1 - i * 2.399963229728653;
    points.push_back(glm::dvec2(std::cos(angle), std::sin(angle)) * (radius * std::sqrt((i + 0.5) / count)));
  }
  return points;
}

bool is_inside(const std::vector<Segment>& walls, glm::dvec2 point) {
  bool inside = false;
  for (const Segment& wall : walls) {
    const glm::dvec2 a = glm::dvec2(wall.from) - point;
    const glm::dvec2 b = glm::dvec2(wall.to) - point;
    if ((a.y > 0) != (b.y > 0) && (wedge(a, b) > 0) == (b.y > 0)) inside = !inside;
  }
  return inside;
}

std::vector<Segment> outline_of(const AmbientZone& zone) {
  std::vector<Segment> outline(zone.points.size());
  for (std::size_t i = 0; i < outline.size(); ++i)
    outline[i] = {zone.points[i], zone.points[(i + 1) % outline.size()]};
  return outline;
}

}  // namespace

bool HeightReference::Shape::covers(glm::dvec2 point) const {
  return solid && point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y &&
         is_inside(walls, point);
}

/// Whether the segment crosses a wall or a lid.
bool HeightReference::Shape::parts(glm::dvec3 from, glm::dvec3 to) const {
  const glm::dvec3 step = to - from;
  const glm::dvec2 start(from);
  if (std::abs(wedge(step, (low + high) / 2.0 - start)) >
      (std::abs(step.y) * (high.x - low.x) + std::abs(step.x) * (high.y - low.y)) * 0.51)
    return false;
  for (const Segment& wall : walls) {
    const glm::dvec2 a = glm::dvec2(wall.from) - start;
    const glm::dvec2 b = glm::dvec2(wall.to) - start;
    if ((wedge(step, a) > 0) == (wedge(step, b) > 0)) continue;
    const double t = wedge(a, b) / wedge(step, b - a);
    const double z = from.z + step.z * t;
    if (t > 0 && t < 1 && z >= options.bottom && z < options.top) return true;
  }
  for (double level : {options.bottom, options.top}) {
    const double t = (level - from.z) / step.z;
    if (t > 0 && t < 1 - 1e-9 && covers(start + glm::dvec2(step) * t)) return true;
  }
  return false;
}

/// `length` is that of the whole segment, as the mist measures it.
Color HeightReference::Shape::mist_tint(glm::dvec3 from, glm::dvec3 to, double length) const {
  const glm::dvec3 step = to - from;
  std::vector<double> cuts{0, 1, (options.bottom - from.z) / step.z, (options.top - from.z) / step.z};
  for (const Segment& wall : walls) {
    const glm::dvec2 a = glm::dvec2(wall.from) - glm::dvec2(from);
    const glm::dvec2 b = glm::dvec2(wall.to) - glm::dvec2(from);
    if ((wedge(step, a) > 0) != (wedge(step, b) > 0)) cuts.push_back(wedge(a, b) / wedge(step, b - a));
  }
  std::erase_if(cuts, [](double t) { return !(t >= 0 && t <= 1); });
  std::sort(cuts.begin(), cuts.end());
  double inside = 0;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const glm::dvec3 middle = from + step * ((cuts[i - 1] + cuts[i]) / 2);
    if (middle.z >= options.bottom && middle.z < options.top && covers(middle))
      inside += cuts[i] - cuts[i - 1];
  }
  return glm::pow(options.color, Color(static_cast<float>(inside * length / options.thickness)));
}

HeightReference::HeightReference(const Stage& stage, int samples) : stage_(stage) {
  std::vector<Wall> walls;
  stage.world.walls_in({glm::vec2(-coordinate_limit), glm::vec2(coordinate_limit)}, walls);
  std::map<ShapeId, Shape> shapes;
  for (const Wall& wall : walls) {
    const Shape fresh{
        stage.world.options(wall.shape).value(), wall.solid, {}, wall.segment.from, wall.segment.from};
    Shape& shape = shapes.try_emplace(wall.shape, fresh).first->second;
    shape.walls.push_back(wall.segment);
    for (glm::dvec2 end : {glm::dvec2(wall.segment.from), glm::dvec2(wall.segment.to)}) {
      shape.low = glm::min(shape.low, end);
      shape.high = glm::max(shape.high, end);
    }
  }
  for (const auto& [id, shape] : shapes) shapes_.push_back(shape);

  for (const Light& light : stage.lights) {
    Lamp& lamp = lamps_.emplace_back(Lamp{&light, nullptr, {}});
    const glm::dvec3 centre(light.position, light.height > 0 ? light.height : light.range / 4);
    for (glm::dvec2 offset : points_of_disc(light.source_radius, samples)) {
      const glm::dvec3 point = centre + glm::dvec3(offset, 0);
      const auto hides = [&](const Shape& shape) {
        return shape.options.material == ShapeMaterial::opaque && shape.parts(centre, point);
      };
      if (std::none_of(shapes_.begin(), shapes_.end(), hides)) lamp.points.push_back(point);
    }
  }
  for (const SunLight& sun : stage.suns) {
    Lamp& lamp = lamps_.emplace_back(Lamp{nullptr, &sun, {}});
    const double direction = sun.direction;
    const double elevation = sun.elevation;
    const glm::dvec2 level = glm::dvec2(std::cos(direction), std::sin(direction)) *
                             (sun.elevation == full_turn / 4 ? 0 : -std::cos(elevation));
    for (glm::dvec2 offset : points_of_disc(std::tan(sun.source_angle), samples))
      lamp.points.push_back(glm::dvec3(level + offset, std::sin(elevation)) * 1e6);
  }
}

double HeightReference::shown_height(glm::dvec2 point) const {
  const double floor = stage_.settings.floor;
  double height = floor;
  for (const Shape& shape : shapes_) {
    const ShapeOptions& options = shape.options;
    if (options.material == ShapeMaterial::opaque && options.bottom <= floor &&
        options.top < unlimited_height && shape.covers(point))
      height = std::max<double>(height, options.top);
  }
  return height;
}

Color HeightReference::zoned(Zoned field, glm::dvec3 place) const {
  const glm::dvec2 point(place);
  Color value = field == Zoned::ambient ? stage_.settings.ambient
                : field == Zoned::haze  ? stage_.settings.haze
                                        : Color(1);
  for (const AmbientZone& zone : stage_.zones) {
    std::optional<Color> own = field == Zoned::light ? zone.light : zone.haze;
    if (field == Zoned::ambient) own = zone.has_ambient ? std::optional(zone.ambient) : std::nullopt;
    if (!own || place.z < zone.bottom || place.z >= zone.top) continue;
    const std::vector<Segment> outline = outline_of(zone);
    double depth = 1e30;
    for (const Segment& edge : outline) {
      const glm::dvec2 from = edge.from;
      const glm::dvec2 along = glm::dvec2(edge.to) - from;
      const double t = std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
      depth = std::min(depth, glm::distance(from + along * t, point));
    }
    if (is_inside(outline, point))
      value = glm::mix(value, *own, static_cast<float>(std::min(depth / zone.fade, 1.0)));
  }
  return value;
}

Color HeightReference::passed(const Lamp& lamp, glm::dvec3 point, std::size_t sample,
                              bool through_mist) const {
  point.z += 1e-6;
  const glm::dvec3 target = lamp.sun != nullptr ? point + lamp.points[sample] : lamp.points[sample];
  Color tint(1);
  for (const Shape& shape : shapes_) {
    const ShapeOptions& options = shape.options;
    if (options.material == ShapeMaterial::mist) {
      const glm::dvec3 way = (target - point) * glm::dvec3(1, 1, lamp.sun != nullptr ? 1 : 0);
      if (through_mist) tint *= shape.mist_tint(point, target, glm::length(way));
      continue;
    }
    if (!shape.parts(point, target)) continue;
    const bool carries = lamp.light != nullptr && target.z >= options.bottom && target.z < options.top &&
                         shape.covers(lamp.light->position);
    if (options.material == ShapeMaterial::body && (carries || shape.covers(point))) continue;
    if (options.material != ShapeMaterial::glass) return Color(0);
    tint *= options.color;
  }
  return tint;
}

Color HeightReference::unshadowed(const Lamp& lamp, glm::dvec2 point) const {
  if (lamp.sun != nullptr) return lamp.sun->color * lamp.sun->intensity;
  const double t = std::min(glm::distance(point, glm::dvec2(lamp.light->position)) / lamp.light->range, 1.0);
  if (const std::vector<RampStop>& ramp = lamp.light->ramp; !ramp.empty()) {
    Color level = ramp[0].color;
    for (std::size_t i = 1; i < ramp.size() && t >= ramp[i - 1].t; ++i) {
      level = t >= ramp[i].t
                  ? ramp[i].color
                  : glm::mix(level, ramp[i].color,
                             static_cast<float>((t - ramp[i - 1].t) / (ramp[i].t - ramp[i - 1].t)));
    }
    return t < 1 ? lamp.light->color * lamp.light->intensity * level : Color(0);
  }
  return lamp.light->color * static_cast<float>(lamp.light->intensity * (1 - t * t) * (1 - t * t));
}

glm::dvec2 HeightReference::to_world(double x, double y) const {
  return stage_.camera.to_world(glm::vec2(x, y));
}

void HeightReference::blend_in(Color& total, Color light) const {
  total = stage_.settings.blend == LightBlend::brightest ? glm::max(total, light) : total + light;
}

Color HeightReference::direct(glm::dvec3 point, std::uint32_t receiver, glm::dvec3 normal,
                              float shading) const {
  Color total(0);
  for (const Lamp& lamp : lamps_) {
    Color light = unshadowed(lamp, point);
    if ((lamp.receivers() & receiver) == 0 || light == Color(0)) continue;
    Color sum(0);
    glm::dvec3 middle(0);
    for (std::size_t i = 0; i < lamp.points.size(); ++i) {
      sum += passed(lamp, point, i);
      middle += lamp.points[i];
    }
    if (lamp.light != nullptr) middle = glm::dvec3(lamp.light->position, lamp.points[0].z) - point;
    if (shading > 0)
      light *= glm::mix(1.0F, std::max(static_cast<float>(glm::dot(glm::normalize(middle), normal)), 0.0F),
                        shading);
    blend_in(total, light * sum / static_cast<float>(lamp.points.size()));
  }
  return total * zoned(Zoned::light, point);
}

Color HeightReference::at(glm::dvec2 point, std::optional<double> height, std::uint32_t receiver) const {
  return on_surface({point, height ? *height : shown_height(point)}, {}, 0, receiver);
}

Color HeightReference::on_surface(glm::dvec3 point, glm::dvec3 normal, float shading,
                                  std::uint32_t receiver) const {
  return zoned(Zoned::ambient, point) + direct(point, receiver, normal, shading);
}

Color HeightReference::air_at(glm::dvec2 point, int steps) const {
  const Camera& camera = stage_.camera;
  const double turn = camera.rotation;
  const glm::dvec2 nearer = glm::dvec2(-std::sin(turn), std::cos(turn)) *
                            ((camera.y_up ? -1.0 : 1.0) * camera.height_scale / camera.squash);
  if (stage_.settings.haze_height == 0) steps = 1;
  Color sum(0);
  for (int i = 0; i < steps; ++i) {
    const double z = stage_.settings.haze_height * (i + 0.5) / steps;
    const glm::dvec3 place(point + nearer * z, stage_.settings.floor + z);
    if (const Color haze = zoned(Zoned::haze, place); haze != Color(0)) sum += haze * direct(place, 1);
  }
  return sum / static_cast<float>(steps);
}

Color HeightReference::sky_tint(glm::dvec2 from, glm::dvec2 direction) const {
  constexpr double far = 1e9;
  const glm::dvec3 start(from, stage_.settings.floor + 1e-6);
  const glm::dvec3 end = start + glm::dvec3(direction * far, 0);
  Color tint(1);
  for (const Shape& shape : shapes_) {
    if (shape.options.material == ShapeMaterial::mist) tint *= shape.mist_tint(start, end, far);
    if (shape.options.material == ShapeMaterial::glass && shape.parts(start, end))
      tint *= shape.options.color;
  }
  return tint;
}

Color HeightReference::zoned_in_pixel(Zoned field, int x, int y) const {
  constexpr std::size_t count = 128;
  Color sum(0);
  for (std::size_t i = 0; i < count; ++i) {
    const glm::dvec2 part = spread_out(i, 0.7548776662466927, 0.5698402909980532);
    const glm::dvec2 point = to_world(x + part.x, y + part.y);
    sum += zoned(field, {point, shown_height(point)});
  }
  return sum / static_cast<float>(count);
}

Color HeightReference::in_pixel(int x, int y) const {
  const glm::dvec2 corner = to_world(x, y);
  const glm::dvec2 across = to_world(x + 1, y) - corner;
  const glm::dvec2 down = to_world(x, y + 1) - corner;
  const auto point_of = [&](std::size_t i) {
    const glm::dvec2 part = spread_out(i, 0.7548776662466927, 0.5698402909980532);
    return corner + across * part.x + down * part.y;
  };
  constexpr std::size_t few = 32;
  const auto place_of = [&](std::size_t i) { return glm::dvec3(point_of(i), shown_height(point_of(i))); };
  Color light(0);
  for (const Lamp& lamp : lamps_) {
    if ((lamp.receivers() & 1) == 0) continue;
    const std::size_t count = std::max(lamp.points.size(), few);
    Color sum(0);
    for (std::size_t i = 0; i < count; ++i)
      sum += unshadowed(lamp, point_of(i)) * passed(lamp, place_of(i), i % lamp.points.size());
    blend_in(light, sum / static_cast<float>(count));
  }
  return zoned_in_pixel(Zoned::ambient, x, y) + light * zoned_in_pixel(Zoned::light, x, y);
}

bool HeightReference::is_near_edge(int x, int y) const {
  const glm::dvec2 centre = to_world(x + 0.5, y + 0.5);
  const double height = shown_height(centre);
  // Shadows may be far thinner than a pixel, so the probes are many.
  for (std::size_t i = 1; i < 4000; ++i) {
    const glm::dvec2 part = spread_out(i, 0.7548776662466927, 0.5698402909980532) * 2.0 - 1.0;
    const glm::dvec2 probe = to_world(x + 0.5 + 1.5 * part.x, y + 0.5 + 1.5 * part.y);
    if (glm::length(part) > 1) continue;
    if (shown_height(probe) != height) return true;
    for (const AmbientZone& zone : stage_.zones) {
      if (zone.fade == 0 && is_inside(outline_of(zone), probe) != is_inside(outline_of(zone), centre))
        return true;
    }
    for (const Lamp& lamp : lamps_) {
      if (passed(lamp, {probe, height}, 0, false) != passed(lamp, {centre, height}, 0, false)) return true;
      // Mist has an edge where the light runs along its side, and a ramp has one at a step.
      const auto jumps = [](Color a, Color b) { return difference(to_bytes(a), to_bytes(b)) > 32; };
      if (jumps(passed(lamp, {probe, height}, 0), passed(lamp, {centre, height}, 0))) return true;
      if (lamp.light != nullptr && !lamp.light->ramp.empty() &&
          jumps(unshadowed(lamp, probe), unshadowed(lamp, centre)))
        return true;
    }
  }
  return false;
}

void ErrorTally::add(Color got, Color wanted) {
  const Color error = glm::abs(glm::min(got, 1.0F) - glm::min(wanted, 1.0F));
  errors_.push_back(255.0 * std::max({error.x, error.y, error.z}));
}

double ErrorTally::mean() const {
  return std::accumulate(errors_.begin(), errors_.end(), 0.0) / static_cast<double>(errors_.size());
}

double ErrorTally::within(double share) const {
  std::vector<double> sorted = errors_;
  std::sort(sorted.begin(), sorted.end());
  return sorted[static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size()))) - 1];
}

bool WorstErrors::are_soft(const ErrorTally& errors) {
  const glm::dvec2 own(errors.mean(), errors.within(0.99));
  worst_ = glm::max(worst_, own);
  if (own.x <= 1.5 && own.y <= 16) return true;
  std::printf("mean %.2f, 99%% within %.1f\n", own.x, own.y);
  return false;
}

void WorstErrors::print() const {
  std::printf("in the worst scenes: mean %.2f, 99%% within %.1f\n", worst_.x, worst_.y);
}

ErrorTally compare_heights(const Stage& stage, const Picture& picture, int step, int samples) {
  const bool soft =
      std::any_of(stage.lights.begin(), stage.lights.end(),
                  [](const Light& l) { return l.source_radius > 0; }) ||
      std::any_of(stage.suns.begin(), stage.suns.end(), [](const SunLight& s) { return s.source_angle > 0; });
  const HeightReference reference(stage, samples);
  ErrorTally errors;
  for (int y = step / 2; y < stage.size.y; y += step) {
    for (int x = step / 2; x < stage.size.x; x += step) {
      const Color got = Color(picture.at(x, y)) / 255.0F;
      const Color wanted =
          soft ? reference.in_pixel(x, y) : reference.at(stage.camera.to_world(glm::vec2(x, y) + 0.5F));
      if (soft || difference(picture.at(x, y), to_bytes(wanted)) <= 1 || !reference.is_near_edge(x, y))
        errors.add(got, wanted);
    }
  }
  return errors;
}

int seeds_to_run(int usual) {
  const char* asked = std::getenv("SIGHTLINE_SEEDS");
  return asked != nullptr ? std::atoi(asked) : usual;
}

}  // namespace sightline::testing
