#include "lighting/air/wall_cuts.hpp"

#include "geometry/sort.hpp"

namespace sightline::detail::lighting {

void WallCuts::find(const Field& field, std::span<const std::size_t> lights, const Canvas& canvas) {
  const World& world = field.world();
  // A solid of any thickness has light on both sides of its outline if a lamp is inside it.
  holders_.clear();
  for (const std::size_t light : lights) {
    if (field.direct.is_sun(light)) continue;
    const glm::vec2 place = field.direct.lamp(light).position;
    world.solids_in({place, place}, solids_);
    for (const ShapeId solid : solids_) {
      if (world.options(solid).value().top >= unlimited_height && world.covers(solid, place))
        holders_.push_back(solid);
    }
  }
  sort_items(holders_.begin(), holders_.end());
  world.walls_in(canvas.world_area().rect(), found_);
  walls_.clear();
  const auto stops_any = [&](ShapeId id, const ShapeOptions& options) {
    return std::any_of(lights.begin(), lights.end(), [&](std::size_t light) {
      const LightOrigin& origin = field.direct.origin(light);
      return (origin.mask & options.layers) != 0 && !origin.ignore->contains(id);
    });
  };
  ShapeOptions shape;
  for (ShapeId last; const Wall& wall : found_) {
    if (std::exchange(last, wall.shape) != wall.shape) shape = world.options(last).value();
    if (shape.material != ShapeMaterial::opaque || !(has_fog(field.frame()) || stops_any(last, shape)))
      continue;
    if (!is_thin(world, wall, 1.75 * canvas.pixel) &&
        !std::binary_search(holders_.begin(), holders_.end(), last))
      continue;
    const Vec from = canvas.from_world(widen(wall.segment.from)) - Vec{0.5, 0.5};
    const Vec to = canvas.from_world(widen(wall.segment.to)) - Vec{0.5, 0.5};
    const Interval part = canvas.area().grown(2).clip(from, to);
    if (!part.empty())
      walls_.push_back({mix(from, to, part.low), mix(from, to, part.high), shape.bottom, shape.top});
  }
  size_ = {canvas.width, canvas.height};
  flags_.assign(index(size_.x, 0), 0);
  ranks_.assign(flags_.size(), 0);
  grow(between_, flags_.size());
  flagged_.clear();
  marked_heights_ = {0, 0};
}

void WallCuts::raise(int x, int y, Flag flag) {
  if (x < 0 || y < 0 || x >= size_.x || y >= size_.y) return;
  std::uint8_t& flags = flags_[index(x, y)];
  if (flags == 0) {
    flagged_.emplace_back(x, y);
    between_[index(x, y)] = {1, 0};
  }
  flags |= flag;
}

void WallCuts::mark(const PlacedWall& wall) {
  constexpr double reach = 0.6;  // Of a texel's light, from its centre.
  const Vec step = wall.to - wall.from;
  const Bounds box = between(wall.from, wall.to);
  const auto above = [](double place) { return static_cast<int>(std::ceil(place)); };
  const auto x_at = [&](double y) { return wall.from.x + step.x * saturate((y - wall.from.y) / step.y); };
  for (int y = above(box.min.y - reach); y <= box.max.y + reach; ++y) {
    const Bounds near = step.y == 0 ? box : between({x_at(y - reach), 0}, {x_at(y + reach), 0});
    for (int x = above(near.min.x - reach); x <= near.max.x + reach; ++x) raise(x, y, touched);
  }
  for (int y = std::max(above(box.min.y), 0); y < std::min<double>(box.max.y, size_.y); ++y) {
    const int x = above(x_at(y)) - 1;
    if (x < 0 || x >= size_.x - 1) continue;
    raise(x, y, walled_right);
    glm::vec2& parts = between_[index(x, y)];
    const auto part = static_cast<float>(x_at(y) - x);
    parts = {std::min(parts.x, part), std::max(parts.y, part)};
  }
  for (int x = above(box.min.x); x < box.max.x; ++x)
    raise(x, above(wall.from.y + step.y * (x - wall.from.x) / step.x) - 1, walled_below);
}

void WallCuts::mark_walls(float height) {
  for (const glm::ivec2 texel : flagged_)
    flags_[index(texel.x, texel.y)] = ranks_[index(texel.x, texel.y)] = 0;
  flagged_.clear();
  marked_heights_ = {height, 2 * unlimited_height};
  for (const PlacedWall& wall : walls_) {
    if (wall.top <= height) continue;
    if (wall.bottom <= height) mark(wall);
    marked_heights_.high =
        std::min<double>(marked_heights_.high, wall.bottom > height ? wall.bottom : wall.top);
  }
}

void WallCuts::keep_apart(float height, Rows rows, AirTexels& slice, std::vector<AirCut>& out) {
  if (!(marked_heights_.low <= height && height < marked_heights_.high)) mark_walls(height);
  const auto is_shown = [&](int x, int y) {
    return x >= 0 && x < size_.x && y >= rows.first && y < rows.end;
  };
  constexpr std::uint8_t unmended = 255;
  constexpr std::uint8_t last_rank = 2;
  for (const glm::ivec2 texel : flagged_)
    ranks_[index(texel.x, texel.y)] = (flags_[index(texel.x, texel.y)] & touched) != 0 ? unmended : 0;
  // One in a corner has only touched neighbours, and waits for those.
  for (std::uint8_t rank = 1; rank <= last_rank; ++rank) {
    for (const glm::ivec2 texel : flagged_) {
      const int x = texel.x;
      const int y = texel.y;
      if (ranks_[index(x, y)] != unmended || !is_shown(x, y)) continue;
      Color sum(0);
      float count = 0;
      for (const glm::ivec2 other : {glm::ivec2(x + 1, y), {x - 1, y}, {x, y + 1}, {x, y - 1}}) {
        if (!is_shown(other.x, other.y) || ranks_[index(other.x, other.y)] >= rank) continue;
        if ((flags_[index(std::min(x, other.x), std::min(y, other.y))] &
             (other.y == y ? walled_right : walled_below)) != 0)
          continue;
        sum += slice.at(other.x, other.y);
        ++count;
      }
      if (count > 0) ranks_[index(x, y)] = rank;
      for (int c = 0; c < 3; ++c) slice.column(x)[c * slice.stride + y] = count > 0 ? sum[c] / count : 0;
    }
  }
  for (const glm::ivec2 texel : flagged_) {
    if ((flags_[index(texel.x, texel.y)] & walled_right) == 0 || !is_shown(texel.x, texel.y)) continue;
    const std::array sides{slice.at(texel.x, texel.y), slice.at(texel.x + 1, texel.y)};
    if (sides[0] + sides[1] != Color(0))
      out.push_back({texel.x, texel.y, between_[index(texel.x, texel.y)], sides});
  }
}

}  // namespace sightline::detail::lighting
