#include "lighting/reference.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace sightline::testing {
namespace {

using Point = glm::dvec2;

double side_of(Point a, Point b, Point p) { return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x); }
double distance_between(Point a, Point b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}
double fraction_of(double value) { return value - std::floor(value); }

bool blocks(const Wall& wall, Point eye, Point target) {
  const Point a = wall.segment.from;
  const Point b = wall.segment.to;
  return side_of(a, b, eye) * side_of(a, b, target) < 0 &&
         side_of(eye, target, a) * side_of(eye, target, b) <= 0;
}

bool clear_between(const std::vector<Wall>& walls, Point eye, Point target) {
  return std::none_of(walls.begin(), walls.end(),
                      [&](const Wall& wall) { return blocks(wall, eye, target); });
}

/// By the even-odd rule, in any one solid.
bool inside_solid(const std::vector<Wall>& walls, Point point) {
  std::map<std::uint32_t, bool> inside;
  for (const Wall& wall : walls) {
    const Point a = wall.segment.from;
    const Point b = wall.segment.to;
    if (wall.solid && (a.y > point.y) != (b.y > point.y) && (side_of(a, b, point) > 0) == (b.y > a.y)) {
      inside[wall.shape.index] = !inside[wall.shape.index];
    }
  }
  return std::any_of(inside.begin(), inside.end(), [](const auto& entry) { return entry.second; });
}

double unshadowed(const Light& light, Point point) {
  const Point offset = point - Point(light.position);
  const double t = distance_between(offset, {0, 0}) / light.range;
  if (t > 1) return 0;
  double amount = (1 - t * t) * (1 - t * t);
  if (light.falloff == Falloff::linear) amount = 1 - t;
  if (light.falloff == Falloff::inverse_square) amount /= 1 + 25 * t * t;
  if (light.falloff == Falloff::none) amount = 1;
  if (light.cone >= full_turn) return amount;
  const double inside =
      light.cone / 2 - std::abs(std::remainder(std::atan2(offset.y, offset.x) - light.direction, full_turn));
  if (inside < 0) return 0;
  const double s = std::min(1.0, inside / (light.cone / 2 * light.cone_softness));
  return amount * s * s * (3 - 2 * s);
}

template <class Measure>
std::vector<Reference::Value> measure_all(const Stage& stage, int step, const Measure& measure) {
  std::vector<Reference::Value> values;
  for (int y = 0; y < stage.size.y; y += step) {
    for (int x = 0; x < stage.size.x; x += step) values.push_back({measure(x, y)});
  }
  return values;
}

Errors errors_between(const std::vector<Reference::Value>& got, const std::vector<Reference::Value>& wanted) {
  Errors errors;
  std::vector<double> in_penumbra;
  for (std::size_t i = 0; i < got.size(); ++i) {
    double error = 0;
    for (int c = 0; c < 3; ++c) {
      error = std::max(
          error, 255.0 * std::abs(std::min(got[i].light[c], 1.0F) - std::min(wanted[i].light[c], 1.0F)));
    }
    errors.mean += error / static_cast<double>(got.size());
    errors.worst = std::max(errors.worst, error);
    if (wanted[i].penumbra) in_penumbra.push_back(error);
  }
  std::sort(in_penumbra.begin(), in_penumbra.end());
  errors.penumbra_pixels = static_cast<int>(in_penumbra.size());
  if (!in_penumbra.empty()) errors.penumbra_99th = in_penumbra[in_penumbra.size() * 99 / 100];
  return errors;
}

}  // namespace

Reference::Reference(const Stage& stage, int samples) : stage_(stage) {
  stage.world.walls_in({{-coordinate_limit, -coordinate_limit}, {coordinate_limit, coordinate_limit}},
                       walls_);
  for (const Light& light : stage.lights) {
    Lamp& lamp = lamps_.emplace_back(Lamp{light, light.position, {}});
    if (light.source_radius == 0) lamp.source.push_back(lamp.centre);
    for (int i = 0; i < samples && light.source_radius > 0; ++i) {
      const double angle = 0.1 + i * 2.399963229728653;
      const Point sample = lamp.centre + Point(std::cos(angle), std::sin(angle)) *
                                             (light.source_radius * std::sqrt((i + 0.5) / samples));
      // No stage has a centre inside a solid. One on an outline sees nothing in directions that enter it.
      if (clear_between(walls_, lamp.centre, sample) &&
          !inside_solid(walls_, lamp.centre + (sample - lamp.centre) * 1e-3)) {
        lamp.source.push_back(sample);
      }
    }
  }
}

glm::dvec2 Reference::to_world(double x, double y) const {
  const Camera& camera = stage_.camera;
  const double right = (x - camera.offset.x) / camera.zoom;
  const double up = (y - camera.offset.y) / camera.zoom * (camera.y_up ? -1 : 1);
  const double angle = camera.rotation;
  return Point(camera.target) + Point(std::cos(angle), std::sin(angle)) * right +
         Point(-std::sin(angle), std::cos(angle)) * up;
}

Reference::Value Reference::trace(Point point, Point across, Point down) const {
  Value value{stage_.settings.ambient, false};
  std::vector<Wall> close;
  for (const Lamp& lamp : lamps_) {
    // Only walls that come near the line from the point to the centre can be in the way.
    const double length = distance_between(point, lamp.centre);
    const double width = lamp.light.source_radius + distance_between(across, down);
    const Point beside = point + Point(lamp.centre.y - point.y, point.x - lamp.centre.x);
    close.clear();
    for (const Wall& wall : walls_) {
      const auto aside = std::minmax(
          {side_of(point, lamp.centre, wall.segment.from), side_of(point, lamp.centre, wall.segment.to)});
      const auto along =
          std::minmax({side_of(point, beside, wall.segment.from), side_of(point, beside, wall.segment.to)});
      if (aside.first <= width * length && aside.second >= -width * length &&
          along.first <= (length + width) * length && along.second >= -width * length) {
        close.push_back(wall);
      }
    }
    std::size_t seen = close.empty() ? lamp.source.size() : 0;
    for (std::size_t i = 0; i < lamp.source.size() && !close.empty(); ++i) {
      const auto step = static_cast<double>(i);
      const Point from = point + across * (fraction_of(0.5 + step * 0.7548776662466927) - 0.5) +
                         down * (fraction_of(0.5 + step * 0.5698402909980532) - 0.5);
      seen += clear_between(close, from, lamp.source[i]) ? 1 : 0;
    }
    if (seen == 0) continue;
    const double amount = unshadowed(lamp.light, point);
    value.penumbra = value.penumbra || (amount > 0 && seen < lamp.source.size());
    const double share = static_cast<double>(seen) / static_cast<double>(lamp.source.size());
    value.light += lamp.light.color * static_cast<float>(lamp.light.intensity * amount * share);
  }
  return value;
}

Reference::Value Reference::at(Point point) const { return trace(point, {0, 0}, {0, 0}); }

Reference::Value Reference::in_pixel(int x, int y) const {
  const Point centre = to_world(x + 0.5, y + 0.5);
  return trace(centre, to_world(x + 1.5, y + 0.5) - centre, to_world(x + 0.5, y + 1.5) - centre);
}

bool Reference::away_from_edges(int x, int y) const {
  const auto lit_by = [&](const Lamp& lamp, Point point) {
    const bool has_rim = lamp.light.falloff == Falloff::none || lamp.light.cone < full_turn;
    return (!has_rim || unshadowed(lamp.light, point) > 0) && clear_between(walls_, lamp.centre, point);
  };
  const Point centre = to_world(x + 0.5, y + 0.5);
  const Point across = to_world(x + 2.0, y + 0.5) - centre;
  const Point down = to_world(x + 0.5, y + 2.0) - centre;
  for (const Lamp& lamp : lamps_) {
    if (distance_between(centre, lamp.centre) > lamp.light.range + distance_between(across, down)) continue;
    // A shadow may be too thin for the probes below to find, but it starts at a corner.
    for (const Wall& wall : walls_) {
      for (Point corner : {Point(wall.segment.from), Point(wall.segment.to)}) {
        const double reach = distance_between(corner, lamp.centre);
        const double margin = distance_between(across, {0, 0});
        if (std::abs(side_of(lamp.centre, corner, centre)) < margin * reach &&
            distance_between(centre, corner) < distance_between(centre, lamp.centre) &&
            distance_between(centre, lamp.centre) > reach - margin &&
            clear_between(walls_, lamp.centre, corner)) {
          return false;
        }
      }
    }
    const bool lit = lit_by(lamp, centre);
    for (Point step : {across, down, across + down, across - down}) {
      for (double way : {-1.0, -0.4, 0.4, 1.0}) {
        if (lit_by(lamp, centre + step * way) != lit) return false;
      }
    }
  }
  return true;
}

std::vector<Errors> compare(const Stage& stage, const std::vector<Picture>& pictures, int step) {
  const Reference reference(stage);
  const auto wanted = measure_all(stage, step, [&](int x, int y) { return reference.in_pixel(x, y); });
  std::vector<Errors> errors(pictures.size());
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const auto read = [&](int x, int y) { return Color(pictures[i].at(x, y)) / 255.0F; };
    errors[i] = errors_between(measure_all(stage, step, read), wanted);
  }
  return errors;
}

Errors compare_light_at(const Stage& stage, int step) {
  const Reference reference(stage);
  LightMeter meter;
  // Off the centre, which the stages' walls may pass through exactly.
  const auto point = [&](int x, int y) {
    return stage.camera.to_world(glm::vec2(x, y) + glm::vec2(0.513F, 0.471F));
  };
  const auto read = [&](int x, int y) {
    return meter.light_at(stage.world, stage.frame(), point(x, y)).value();
  };
  return errors_between(measure_all(stage, step, read),
                        measure_all(stage, step, [&](int x, int y) { return reference.at(point(x, y)); }));
}

}  // namespace sightline::testing
