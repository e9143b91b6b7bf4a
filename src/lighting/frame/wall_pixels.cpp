#include "lighting/frame/wall_pixels.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {
namespace {

// These are in pixels.
/// How far from a wall its sides are looked at. It is just past any pixel centre that the strip holds.
constexpr double wall_clearance = 0.75;
/// The most between two such points.
constexpr double wall_step = 4;
/// A solid that is thicker than this has no pixel with floor on both of its sides.
constexpr double thin_solid = 1.5;

/// Of a strip. A pixel is a square to polygons, and a disc to casters.
double half_width_of(Vec normal) {
  return std::max((std::abs(normal.x) + std::abs(normal.y)) / 2, pixel_blur) + 0.01;
}

}  // namespace

bool is_thin(const World& world, const Wall& wall, double thickness) {
  if (!wall.solid || wall.winding == 0) return true;
  const Vec along = step_of(wall.segment);
  const double size = length(along);
  const Vec inward = left_of(along) * (wall.winding * thickness / size);
  const double inset = std::min(2 * thickness / size, 0.5);
  const auto is_open = [&](double part) {
    return !world.covers(wall.shape, narrow(widen(wall.segment.from) + along * part + inward));
  };
  return is_open(0.5) || (inset < 0.25 && (is_open(inset) || is_open(1 - inset)));
}

std::span<const Wall> ThinWalls::find(const Field& field, const Bounds& area, double thickness,
                                      bool of_lit_solids) {
  const World& world = field.world();
  holders_.clear();
  const auto add_holders = [&](glm::vec2 point) {
    world.solids_in({point, point}, found_);
    for (const ShapeId solid : found_) {
      if (world.covers(solid, point)) holders_.push_back(solid);
    }
  };
  float lowest_eye = unlimited_height;
  for (const VisibilityQuery& viewer : field.frame().viewers) {
    add_holders(viewer.eye);
    lowest_eye = std::min(lowest_eye, viewer.height);
  }
  lights_.clear();
  if (of_lit_solids) field.direct.find(area, lights_);
  for (const std::size_t light : lights_) {
    if (!field.direct.is_sun(light)) add_holders(field.direct.lamp(light).position);
  }
  const auto by_index = [](ShapeId a, ShapeId b) { return a.index < b.index; };
  sort_items(holders_.begin(), holders_.end(), by_index);
  const bool has_lids = of_lit_solids && world.summary().raised > 0;
  world.walls_in(area.rect(), walls_);
  keep_walls(world, walls_,
             [&](const ShapeOptions& shape) { return stands_opaque(shape, field.frame().settings.floor); });
  std::erase_if(walls_, [&](const Wall& wall) {
    const float top = has_lids ? world.options(wall.shape).value().top : unlimited_height;
    return !(top > lowest_eye && top < unlimited_height) &&
           !std::binary_search(holders_.begin(), holders_.end(), wall.shape, by_index) &&
           !is_thin(world, wall, thickness);
  });
  return walls_;
}

void add_strip(const std::array<Vec, 2>& ends, Vec aside, const std::array<Color, 2>& colors,
               std::vector<GlowTriangle>& out) {
  const auto corner = [&](int end, double side) { return GlowCorner{ends[end] + aside * side, colors[end]}; };
  out.push_back(triangle_of({corner(0, -1), corner(0, 1), corner(1, 1)}));
  out.push_back(triangle_of({corner(0, -1), corner(1, -1), corner(1, 1)}));
}

/// Takes a wall on the canvas.
void WallPixels::add_wall(const Sight& sight, Vec from, Vec to, const Canvas& canvas) {
  const Vec along = unit(to - from);
  const Vec normal = left_of(along);
  const double half_width = half_width_of(normal);
  const int steps = static_cast<int>(length(to - from) / wall_step) + 1;
  const double inset = std::min(wall_clearance / length(to - from), 0.5);
  struct Look {
    int sides = 0;                  // How many are seen,
    std::uint32_t point = no_slot;  // and a point on one of them.
  };
  const auto look = [&](double part) {
    Look found;
    for (const double side : {wall_clearance, -wall_clearance}) {
      const Vec on_canvas = mix(from, to, std::clamp(part, inset, 1 - inset)) + normal * side;
      const glm::vec2 point = narrow(kept_in_world(canvas.to_world(on_canvas)));
      const auto sees = [&](std::size_t viewer) {
        return seen_boxes_[viewer].holds(widen(point)) && sight.polygon(viewer).contains(point);
      };
      if (std::none_of(near_.begin(), near_.end(), sees) || ++found.sides == 2) continue;
      found.point = add_slot(points_);
      points_.back() = widen(point);
    }
    return found;
  };
  Look last = look(0);
  for (int i = 1; i <= steps; ++i) {
    const Look start = std::exchange(last, look(static_cast<double>(i) / steps));
    // Where both sides are seen there is no secret.
    if (start.sides == 2 && last.sides == 2) continue;
    const Vec first = i == 1 ? from - along * half_width : mix(from, to, (i - 1.0) / steps);
    const Vec second = i == steps ? to + along * half_width : mix(from, to, static_cast<double>(i) / steps);
    stretches_.push_back(
        {{first, second},
         normal * half_width,
         {start.sides > 0 ? start.point : last.point, last.sides > 0 ? last.point : start.point}});
  }
}

/// Sight fades through a solid, and so reaches the pixels that its hidden faces cut.
void WallPixels::add_hidden_face(const std::array<Vec, 2>& ends, const Canvas& canvas) {
  const Vec from = canvas.from_world(ends[0]);
  const Vec to = canvas.from_world(ends[1]);
  const Interval part = canvas.area().grown(2).clip(from, to);
  if (part.empty() || from == to) return;
  const Vec along = unit(to - from);
  const Vec past = along * half_width_of(along);
  stretches_.push_back(
      {{mix(from, to, part.low) - past, mix(from, to, part.high) + past}, left_of(past), {no_slot, no_slot}});
}

void WallPixels::find(Field& field, const PlacedFaces& faces, const Canvas& canvas) {
  const std::span<const VisibilityQuery> viewers = field.frame().viewers;
  stretches_.clear();
  points_.clear();
  Bounds reach;
  for (const VisibilityQuery& viewer : viewers)
    reach.enclose(around(widen(viewer.eye), range_of(viewer) + 2 * canvas.pixel));
  const Bounds shown = canvas.area().grown(2);
  if (!reach.touches(canvas.to_world(shown))) return;
  const Bounds faded = reach.grown(2 * field.frame().settings.wall_depth);
  for (const std::array<Vec, 2>& ends : faces.hidden) {
    if (faded.touches(between(ends[0], ends[1]))) add_hidden_face(ends, canvas);
  }
  const auto walls =
      thin_walls_.find(field, cropped(canvas.to_world(shown), reach), thin_solid * canvas.pixel, true);
  if (walls.empty()) return;
  const Sight& sight = field.sight();
  seen_boxes_.clear();
  for (std::size_t i = 0; i < viewers.size(); ++i) {
    // A polygon's chords lie inside its range, by up to a quarter of that.
    const VisibilityPolygon& polygon = sight.polygon(i);
    const auto is_arc = [](const Edge& edge) { return edge.kind == EdgeKind::arc; };
    const bool has_arcs = std::any_of(polygon.edges().begin(), polygon.edges().end(), is_arc);
    const double room = 2 * canvas.pixel + (has_arcs ? range_of(viewers[i]) / 4 : 0);
    seen_boxes_.push_back(polygon.empty() ? Bounds() : bounds_of(polygon.bounds()).grown(room));
  }
  for (const Wall& wall : walls)
    add_if_near_sight(sight, widen(wall.segment.from), widen(wall.segment.to), canvas);
}

/// Takes a wall in the world.
void WallPixels::add_if_near_sight(const Sight& sight, Vec start, Vec end, const Canvas& canvas) {
  near_.clear();
  Bounds seen;
  for (std::size_t i = 0; i < seen_boxes_.size(); ++i) {
    if (!seen_boxes_[i].touches(between(start, end))) continue;
    near_.push_back(i);
    seen.enclose(seen_boxes_[i]);
  }
  const Bounds shown = canvas.area().grown(2);
  const Vec from = canvas.from_world(start);
  const Vec to = canvas.from_world(end);
  const Interval part = overlap(shown.clip(from, to), seen.clip(start, end));
  const auto at = [&](double place) { return clamp_between(mix(from, to, place), shown.min, shown.max); };
  if (!near_.empty() && !part.empty() && length(at(part.high) - at(part.low)) > 0x1p-20)
    add_wall(sight, at(part.low), at(part.high), canvas);
}

Color WallPixels::least_ambient(const Field& field, const Stretch& stretch, const Canvas& canvas) {
  const LightingSettings& settings = field.frame().settings;
  if (field.frame().zones.empty()) return settings.ambient;
  const auto ambient_on = [&](double side) {
    const Vec point = canvas.to_world(mix(stretch.ends[0], stretch.ends[1], 0.5) + stretch.aside * side);
    field.zones.find({point, point}, zones_);
    return field.zones.at(zones_, ZoneField::ambient, settings, point, settings.floor);
  };
  const Color one = ambient_on(1);
  const Color other = ambient_on(-1);
  return {std::min(one.x, other.x), std::min(one.y, other.y), std::min(one.z, other.z)};
}

Result<std::span<const GlowTriangle>> WallPixels::light(Field* field, const Canvas& canvas, Color base) {
  lights_.assign(points_.size(), Color(0));
  if (field != nullptr && !points_.empty()) {
    if (auto lit = field->ground_light(points_, lights_); !lit) return lit.error();
  }
  triangles_.clear();
  for (const Stretch& stretch : stretches_) {
    // A pixel may be partly seen though neither of its sides' points is.
    const Color unseen =
        field != nullptr && stretch.points[0] == no_slot ? least_ambient(*field, stretch, canvas) : Color(0);
    const auto light_at = [&](std::uint32_t point) {
      return (point == no_slot ? unseen : lights_[point]) - base;
    };
    add_strip(stretch.ends, stretch.aside, {light_at(stretch.points[0]), light_at(stretch.points[1])},
              triangles_);
  }
  return std::span<const GlowTriangle>(triangles_);
}

}  // namespace sightline::detail::lighting
