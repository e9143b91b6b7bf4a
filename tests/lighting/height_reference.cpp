#include "lighting/height_reference.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/common.hpp>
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
  double height = 0;
  for (const Shape& shape : shapes_) {
    const ShapeOptions& options = shape.options;
    if (options.material == ShapeMaterial::opaque && options.bottom == 0 && options.top < unlimited_height &&
        shape.covers(point))
      height = std::max<double>(height, options.top);
  }
  return height;
}

Color HeightReference::ambient_at(glm::dvec2 point) const {
  Color ambient = stage_.settings.ambient;
  for (const AmbientZone& zone : stage_.zones) {
    const std::vector<Segment> outline = outline_of(zone);
    double depth = 1e30;
    for (const Segment& edge : outline) {
      const glm::dvec2 from = edge.from;
      const glm::dvec2 along = glm::dvec2(edge.to) - from;
      const double t = std::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.0, 1.0);
      depth = std::min(depth, glm::distance(from + along * t, point));
    }
    if (is_inside(outline, point))
      ambient = glm::mix(ambient, zone.ambient, static_cast<float>(std::min(depth / zone.fade, 1.0)));
  }
  return ambient;
}

Color HeightReference::passed(const Lamp& lamp, glm::dvec3 point, std::size_t sample) const {
  point.z += 1e-6;
  const glm::dvec3 target = lamp.sun != nullptr ? point + lamp.points[sample] : lamp.points[sample];
  Color tint(1);
  for (const Shape& shape : shapes_) {
    const ShapeOptions& options = shape.options;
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
  return lamp.light->color * static_cast<float>(lamp.light->intensity * (1 - t * t) * (1 - t * t));
}

glm::dvec2 HeightReference::to_world(double x, double y) const {
  return stage_.camera.to_world(glm::vec2(x, y));
}

Color HeightReference::at(glm::dvec2 point, std::optional<double> height) const {
  Color light = ambient_at(point);
  const glm::dvec3 place(point, height ? *height : shown_height(point));
  for (const Lamp& lamp : lamps_) {
    Color sum(0);
    for (std::size_t i = 0; i < lamp.points.size(); ++i) sum += passed(lamp, place, i);
    light += unshadowed(lamp, point) * sum / static_cast<float>(lamp.points.size());
  }
  return light;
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
  Color light(0);
  for (std::size_t i = 0; i < few; ++i) light += ambient_at(point_of(i)) / static_cast<float>(few);
  for (const Lamp& lamp : lamps_) {
    const std::size_t count = std::max(lamp.points.size(), few);
    Color sum(0);
    for (std::size_t i = 0; i < count; ++i)
      sum += passed(lamp, {point_of(i), shown_height(point_of(i))}, i % lamp.points.size());
    light += unshadowed(lamp, point_of(0)) * sum / static_cast<float>(count);
  }
  return light;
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
      if (passed(lamp, {probe, height}, 0) != passed(lamp, {centre, height}, 0)) return true;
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

ErrorTally compare_heights(const Stage& stage, const Picture& picture, int step) {
  const bool soft =
      std::any_of(stage.lights.begin(), stage.lights.end(),
                  [](const Light& l) { return l.source_radius > 0; }) ||
      std::any_of(stage.suns.begin(), stage.suns.end(), [](const SunLight& s) { return s.source_angle > 0; });
  const HeightReference reference(stage);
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
