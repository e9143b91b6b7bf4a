#include "lighting/tables/outline_table.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {

void OutlineTable::start(const Canvas& canvas) {
  canvas_ = canvas;
  columns_ = (canvas.width + outline_cell - 1) / outline_cell;
  grid_.start(static_cast<std::size_t>(columns_) * ((canvas.height + outline_cell - 1) / outline_cell));
  next_.assign(1, {});
}

/// Floats cannot hold a long edge precisely. So whatever lies outside the box is moved onto its sides, which
/// changes neither what is inside the polygon nor any distance that matters.
void OutlineTable::press_edges(const Bounds& near) {
  pressed_.clear();
  const auto pressed = [&](Vec point) { return clamp_between(point, near.min, near.max); };
  for (const auto& [from, to] : edges_) {
    // Between two cuts, the edge crosses none of the lines of the box's sides.
    std::array<double, 5> cuts{1, 1, 1, 1, 1};
    const double starts[] = {from.x - near.min.x, from.x - near.max.x, from.y - near.min.y,
                             from.y - near.max.y};
    const double ends[] = {to.x - near.min.x, to.x - near.max.x, to.y - near.min.y, to.y - near.max.y};
    for (std::size_t i = 0; i < 4; ++i) {
      if ((starts[i] < 0) != (ends[i] < 0)) cuts[i] = starts[i] / (starts[i] - ends[i]);
    }
    sort_items(cuts.begin(), cuts.end());
    Vec last = pressed(from);
    for (double cut : cuts) {
      const Vec next = pressed(mix(from, to, cut));
      if (next != last) pressed_.push_back({std::exchange(last, next), next});
    }
  }
  edges_.swap(pressed_);
}

void OutlineTable::add(const Texel& values, Vec reach, double depth, Texel links) {
  Bounds box;
  for (auto& edge : edges_) {
    for (Vec& end : edge) box.add(end = canvas_.from_world(end));
  }
  const PixelBox pixels = canvas_.pixels_in({box.min - reach, box.max + reach});
  if (pixels.empty()) return;
  const Bounds near = canvas_.area().grown(depth + 1024);
  if (cropped(box, near) != box) press_edges(near);

  const bool is_simple = edges_.size() <= 12;
  std::uint32_t item = 0;
  for (int row = pixels.y0 / outline_cell; row * outline_cell < pixels.y1; ++row) {
    if (item == 0 || !is_simple) {
      item = static_cast<std::uint32_t>(next_.size());
      next_.insert(next_.end(), {values, links});
      const Interval rows{row * outline_cell - depth, (row + 1) * outline_cell + depth};
      for (const auto& [from, to] : edges_) {
        if (is_simple || (std::max(from.y, to.y) >= rows.low && std::min(from.y, to.y) <= rows.high))
          next_.push_back(texel_of(from.x, from.y, to.x, to.y));
      }
      next_[item + 1][0] = static_cast<std::uint32_t>(next_.size()) - item - 2;
    }
    for (int column = pixels.x0 / outline_cell; column * outline_cell < pixels.x1; ++column)
      grid_.add(row * columns_ + column, item);
  }
}

void OutlineTable::add(Ring ring, const Texel& values, Vec reach) {
  edges_.clear();
  for (Vec last = ring.back(); Vec corner : ring) edges_.push_back({std::exchange(last, corner), corner});
  add(values, reach, reach.y);
}

const Table* OutlineTable::finish() {
  if (next_.size() > 1) {
    const std::uint32_t first_word = grid_.write(next_);
    next_[0][0] = first_word;
  }
  if (next_ != table_.texels) {
    table_.texels = next_;
    ++table_.version;
  }
  return table_.size() > 1 ? &table_ : nullptr;
}

const Table* OutlineTable::of_zones(const Zones& zones, ZoneField field, const LightingSettings& settings,
                                    const Canvas& canvas) {
  if (!zones.any_has(field)) return nullptr;
  zones.find(canvas.world_area().grown(2 * canvas.pixel), zones_);
  if (zones_.empty()) return nullptr;
  start(canvas);
  for (std::size_t number : zones_) {
    const AmbientZone& zone = zones.all()[number];
    const std::optional<Color> own = value_of(zone, field);
    if (!own) continue;
    edges_.clear();
    for (glm::vec2 last = zone.points.back(); glm::vec2 point : zone.points)
      edges_.push_back({widen(std::exchange(last, point)), widen(point)});
    const Color change = *own - value_of(settings, field);
    const double depth = (zone.fade + canvas.pixel) / canvas.narrow_side();
    add(texel_of(change.x, change.y, change.z, zone.fade), {1, 1}, depth,
        {0, word_of(zone.bottom), word_of(zone.top), 0});
  }
  return finish();
}

const Table* OutlineTable::of_lids(const World& world, const Canvas& canvas, float floor) {
  const bool changed = lids_.update(world, canvas, floor);
  if (lids_.all().empty()) return nullptr;
  if (!changed) return table_.size() > 1 ? &table_ : nullptr;
  start(canvas);
  for (const ShownLids::Lid& lid : lids_.all()) {
    lids_.for_each_part(world, lid, [&](Ring ring) { add(ring, texel_of(lid.height, 0, 0, 0), {0, 0}); });
  }
  return finish();
}

const Table* OutlineTable::of_memory(const ExploredWindow& window, const Canvas& canvas) {
  if (window.unseen.size() + window.dim.size() == 0) return nullptr;
  start(canvas);
  // The height surface asks about squares that are not the canvas's own pixels.
  const Vec reach{0.5, 0.5};
  for (std::size_t i = 0; i < window.unseen.size(); ++i) add(window.unseen[i], texel_of(1, 0, 0, 0), reach);
  for (std::size_t i = 0; i < window.dim.size(); ++i)
    add(window.dim[i], texel_of(0, 1, window.dimming[i], 0), reach);
  return finish();
}

Texel OutlineTable::add_walls_near(const World& world, const Bounds& area) {
  const auto first = static_cast<std::uint32_t>(next_.size());
  const double mirror = cross(canvas_.from_world.x, canvas_.from_world.y) < 0 ? -1 : 1;
  world.walls_in(canvas_.to_world(area).rect(), walls_);
  for (const Wall& wall : walls_) {
    const ShapeOptions shape = world.options(wall.shape).value();
    if (shape.material != ShapeMaterial::opaque) continue;
    const Vec from = canvas_.from_world(widen(wall.segment.from));
    const Vec to = canvas_.from_world(widen(wall.segment.to));
    next_.push_back(texel_of(from.x, from.y, to.x, to.y));
    next_.push_back(texel_of(shape.bottom, shape.top, wall.solid ? wall.winding * mirror : 0, 0));
  }
  return {0, first, static_cast<std::uint32_t>(next_.size()), 0};
}

void OutlineTable::find_bodies(const World& world) {
  solids_.clear();
  // A picture may be in view though its body is off to the side.
  const Bounds wide = canvas_.to_world(Bounds{{-128, 0}, canvas_.area().max + Vec{128, 0}});
  if (world.summary().raised > 0) world.solids_in(wide.rect(), solids_);
  std::erase_if(solids_,
                [&](ShapeId solid) { return world.options(solid).value().material != ShapeMaterial::body; });
}

void OutlineTable::add_night_sight(std::span<const OutlinePoint> outline, Color color) {
  edges_.clear();
  for (glm::vec2 last = outline.back().point; const OutlinePoint& corner : outline.subspan(1))
    edges_.push_back({widen(std::exchange(last, corner.point)), widen(corner.point)});
  add(texel_of(color.x, color.y, color.z, 0), {0.5, 0.5}, 0.5);
}

void OutlineTable::add_night_bodies(const World& world, const Sight& sight) {
  find_bodies(world);
  for (ShapeId body : solids_) {
    const Bounds box = bounds_of(world.extent(body).value().bounds);
    const Color color = sight.of_shape(world, body, walls_).least;
    if (color != Color(0)) add(corners_of(box), texel_of(color.x, color.y, color.z, 0), {0.5, 0.5});
  }
}

const Table* OutlineTable::of_bodies(const World& world, const Sight& sight, const ExploredMap* explored,
                                     const Canvas& canvas) {
  start(canvas);
  widest_body_ = 0;
  find_bodies(world);
  for (ShapeId solid : solids_) {
    const Rect bounds = world.extent(solid).value().bounds;
    world.walls_of(solid, bounds, walls_);
    edges_.clear();
    for (const Wall& wall : walls_) edges_.push_back({widen(wall.segment.from), widen(wall.segment.to)});
    const float known = explored != nullptr ? explored_beside(*explored, walls_) : 0;
    const Bounds box = canvas.from_world(bounds_of(bounds));
    const double width = box.size().x;
    widest_body_ = std::max(widest_body_, width);
    const float seen = sight.of_shape(world, solid, walls_).seen;
    const Texel links = add_walls_near(world, {box.min - Vec{width, 1}, box.max + Vec{width, 18}});
    add(texel_of(seen, known, 0, 0), {width, 0}, 0, links);
  }
  return finish();
}

}  // namespace sightline::detail::lighting
