#include "lighting/faces/face_map.hpp"

#include "geometry/assert.hpp"
#include "geometry/sort.hpp"
#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
namespace {

/// The range of x over which a segment has a y from `low` to `high`. If it has none, `low` is above `high`.
Interval extent_in_band(Vec a, Vec b, double low, double high) {
  if (std::max(a.y, b.y) < low || std::min(a.y, b.y) > high) return {1, 0};
  const auto x_at = [&](Vec end) {
    const double y = std::clamp(end.y, low, high);
    return y == end.y ? end.x : a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
  };
  return {std::min(x_at(a), x_at(b)), std::max(x_at(a), x_at(b))};
}

}  // namespace

bool FaceFinder::in_solid(const World& world, Vec point, std::uint32_t mask, float floor, ShapeId ignored) {
  const glm::vec2 at = narrow(point);
  const Filter filter{.mask = mask, .ignore = ignored, .height = floor};
  const ShapeId first = world.solid_at(at, filter);
  if (!first || stands_opaque(world.options(first).value(), floor)) return static_cast<bool>(first);
  world.solids_in({at, at}, solids_, filter);
  return static_cast<bool>(highest_standing(world, solids_, at, floor));
}

void FaceFinder::find(const World& world, const FaceMapKey& key, FaceMap& out) {
  static_cast<FaceMapKey&>(out) = key;
  map_ = &out;
  const double farthest = std::max({-key.area.min.x, -key.area.min.y, key.area.max.x, key.area.max.y});
  out.touch = std::ldexp(0x1p-22, std::ilogb(std::max(farthest, 0x1p-5)));
  out.hair = std::max(key.cell / 1024, 2 * out.touch);
  out.barriers.clear();
  out.faces.clear();
  out.first_barriers.assign(1, 0);
  read_walls(world);
  sides_ = {};
  for (std::uint32_t i = 0; i < stretches_.size(); ++i) {
    cut_wall(world, i);
    out.first_barriers.push_back(static_cast<std::uint32_t>(out.barriers.size()));
  }
  link_faces();
  number_runs();
  group_faces();
}

void FaceFinder::read_walls(const World& world) {
  world.walls_in(map_->area.rect(), walls_, {.mask = map_->mask});
  stretches_.clear();
  map_->walls.boxes.clear();
  ShapeId shape;
  ShapeOptions options;
  for (const Wall& wall : walls_) {
    if (wall.shape != shape) options = world.options(shape = wall.shape).value();
    if (!stands_opaque(options, map_->floor)) continue;
    Vec from = widen(wall.segment.from);
    Vec to = widen(wall.segment.to);
    if (!map_->area.holds(from) || !map_->area.holds(to)) {
      const Interval part = map_->area.clip(from, to);
      if (part.empty()) continue;
      std::tie(from, to) = std::pair(mix(from, to, part.low), mix(from, to, part.high));
      if (from == to) continue;
    }
    stretches_.push_back({from, to, &wall, is_flat(options) ? options.layers : 0});
    map_->walls.boxes.push_back(between(from, to));
  }
  map_->walls.index();
}

/// Asks the world which sides of a part of a wall have a solid against them.
void FaceFinder::find_sides(const World& world, const Stretch& stretch, Vec along, Interval part) {
  const Vec middle = stretch.from + along * part.at(0.5);
  const Vec aside = left_of(along) * map_->touch;
  const double close = 4 * map_->touch;
  const bool is_long = part.high - part.low > 16 * close;
  const auto passes_middle = [&](const Neighbour& other) {
    const Interval x = extent_in_band(other.from, other.to, -close, close);
    return x.low <= x.high && x.low - close <= part.at(0.5) && part.at(0.5) <= x.high + close;
  };
  const std::int8_t winding = stretch.wall->winding;
  if (winding != 0 && is_long && std::none_of(neighbours_.begin(), neighbours_.end(), passes_middle)) {
    const bool covered =
        in_solid(world, middle - aside * winding, map_->mask, map_->floor, stretch.wall->shape);
    sides_ = {true, winding > 0 || covered, winding < 0 || covered};
    return;
  }
  sides_.left = in_solid(world, middle + aside, map_->mask, map_->floor);
  sides_.right = in_solid(world, middle - aside, map_->mask, map_->floor);
  // The probes of a very short part, or of the side of a very thin solid, may have missed the solid.
  sides_.known = is_long && (sides_.left || sides_.right);
}

/// Between two places where other walls meet it, a wall is all on the union's outline or not at all.
void FaceFinder::cut_wall(const World& world, std::uint32_t number) {
  const Stretch& stretch = stretches_[number];
  const double size = length(stretch.to - stretch.from);
  const Vec along = (stretch.to - stretch.from) * (1 / size);
  if (!stretch.wall->solid) return map_->barriers.push_back({stretch.from, stretch.to, along, false});
  find_neighbours(number, along, size);
  find_cuts(size);
  for (std::size_t i = 0; i + 1 < cuts_.size(); ++i) {
    const Interval part{cuts_[i], cuts_[i + 1]};
    if (repeats_earlier_wall(number, part.at(0.5))) {
      sides_.known = false;
      continue;
    }
    if (i > 0 || !continues_last_wall(number)) find_sides(world, stretch, along, part);
    if (sides_.left != sides_.right) add_outline(stretch, along, part);
    const Barrier thin{stretch.from + along * part.low, stretch.from + along * part.high, along, false};
    if (!sides_.left && !sides_.right) map_->barriers.push_back(thin);
  }
}

void FaceFinder::find_neighbours(std::uint32_t number, Vec along, double size) {
  const Stretch& own = stretches_[number];
  const double close = 2 * map_->hair;
  neighbours_.clear();
  map_->walls.for_each(between(own.from, own.to).grown(2 * close), [&](std::uint32_t i) {
    if (i == number) return;
    const Vec a = in_axes_of(along, stretches_[i].from - own.from);
    const Vec b = in_axes_of(along, stretches_[i].to - own.from);
    if (std::min(a.y, b.y) > close || std::max(a.y, b.y) < -close) return;
    if (std::min(a.x, b.x) > size + close || std::max(a.x, b.x) < -close) return;
    neighbours_.push_back({a, b, i, stretches_[i].wall->solid});
  });
}

/// Where the neighbours cross the wall or end on it, with its own two ends.
void FaceFinder::find_cuts(double size) {
  const double touch = map_->touch;
  cuts_.assign(1, 0);
  const auto cut_at = [&](double x) {
    if (x > touch && x < size - touch) cuts_.push_back(x);
  };
  for (const auto& [a, b, number, solid] : neighbours_) {
    if (std::abs(a.y) <= touch) cut_at(a.x);
    if (std::abs(b.y) <= touch) cut_at(b.x);
    if (std::min(a.y, b.y) < -touch && std::max(a.y, b.y) > touch)
      cut_at(a.x + (b.x - a.x) * a.y / (a.y - b.y));
  }
  const auto is_same = [&](double a, double b) { return b - a <= touch; };
  if (cuts_.size() > 2) sort_items(cuts_.begin(), cuts_.end());
  cuts_.erase(std::unique(cuts_.begin(), cuts_.end(), is_same), cuts_.end());
  cuts_.push_back(size);
}

/// Whether a solid's wall that was added earlier lies along this one at x, and so speaks for both.
bool FaceFinder::repeats_earlier_wall(std::uint32_t number, double x) const {
  return std::any_of(neighbours_.begin(), neighbours_.end(), [&](const Neighbour& other) {
    if (!other.solid || other.number > number || (other.from.x < x) == (other.to.x < x)) return false;
    const Vec step = other.to - other.from;
    // The two sides of one solid both count, however thin it is.
    const bool is_own = stretches_[other.number].wall->shape == stretches_[number].wall->shape;
    const double apart = std::abs(other.from.y + step.y * (x - other.from.x) / step.x);
    return std::abs(step.y) < 0.01 * std::abs(step.x) && apart <= map_->touch / (is_own ? 0x1p20 : 1);
  });
}

/// Whether the wall starts where the last one ended, with no third wall there. Its sides are then the same,
/// which saves asking the world about each wall of a polygon.
bool FaceFinder::continues_last_wall(std::uint32_t number) const {
  if (number == 0 || !sides_.known) return false;
  const Stretch& last = stretches_[number - 1];
  const Stretch& own = stretches_[number];
  if (last.wall->shape != own.wall->shape || last.to != own.from) return false;
  const double close = 4 * map_->touch;
  return std::none_of(neighbours_.begin(), neighbours_.end(), [&](const Neighbour& other) {
    const Interval x = extent_in_band(other.from, other.to, -close, close);
    return other.number != number - 1 && x.low <= x.high && x.low <= close && x.high >= -close;
  });
}

/// Adds a part of a wall that has a solid on just one side: as faces where its sill is clear, and as plain
/// barriers where it is blind, because another wall is too close in front.
void FaceFinder::add_outline(const Stretch& stretch, Vec along, Interval part) {
  const double hair = map_->hair;
  const double to_front = sides_.left ? -1 : 1;
  blind_.clear();
  Interval walled{part.high, part.low};  // From the first place that a thin wall blinds to the last.
  for (const auto& [a, b, number, solid] : neighbours_) {
    // A thin wall that lies on the face counts as in front of it.
    if (solid && std::max(a.y * to_front, b.y * to_front) < map_->touch) continue;
    const Interval x =
        extent_in_band({a.x, a.y * to_front}, {b.x, b.y * to_front}, solid ? 0 : -2 * map_->touch, 2 * hair);
    if (x.low > x.high || x.low - hair >= part.high || x.high + hair <= part.low) continue;
    blind_.push_back({x.low - hair, x.high + hair});
    if (!solid) walled = {std::min(walled.low, x.low - hair), std::max(walled.high, x.high + hair)};
  }
  if (blind_.size() > 1)
    sort_items(blind_.begin(), blind_.end(), [](Interval a, Interval b) { return a.low < b.low; });
  blind_.push_back({part.high, part.high});

  const auto barrier = [&](double low, double high) {
    const Vec a = stretch.from + along * low;
    const Vec b = stretch.from + along * high;
    return sides_.left ? Barrier{a, b, along, true} : Barrier{b, a, along * -1, true};
  };
  double done = part.low;  // How far the barriers have come.
  double clear = part.low;
  for (const Interval& blind : blind_) {
    if (blind.low - clear > hair) {
      // The face still goes into a corner, though its sill keeps out. But it never goes behind a thin wall.
      const bool is_first = done == part.low && clear - part.low < 32 * hair && walled.low >= clear;
      const auto ends = [&](Interval one) { return one.low <= blind.low + hair && one.high >= part.high; };
      const bool is_near_end = part.high - blind.low < 32 * hair && walled.high <= blind.low;
      const double low = is_first ? part.low : clear;
      const double high =
          is_near_end && std::any_of(blind_.begin(), blind_.end(), ends) ? part.high : blind.low;
      if (low > done) map_->barriers.push_back(barrier(done, low));
      const Interval sill{clear - low, blind.low - low};
      add_face(stretch, barrier(low, high), sides_.left ? sill : Interval{high - blind.low, high - clear});
      done = high;
    }
    clear = std::max(clear, blind.high);
  }
  if (done < part.high) map_->barriers.push_back(barrier(done, part.high));
}

void FaceFinder::add_face(const Stretch& stretch, Barrier barrier, Interval sill) {
  const Segment& whole = stretch.wall->segment;
  const double whole_length = std::abs(dot(widen(whole.to) - widen(whole.from), barrier.along));
  const double size = whole_length / std::max(std::floor(whole_length / map_->cell + 0.5), 1.0);
  const double before = dot(barrier.from - widen(whole.from), barrier.along);
  const double first = std::floor((before + sill.low) / size + 0.5);
  const double count = std::floor((before + sill.high) / size + 0.5) - first;
  map_->barriers.emplace_back(barrier).face = static_cast<int>(map_->faces.size());
  Face& face = map_->faces.emplace_back();
  const int cells = std::max(static_cast<int>(count), 1);
  static_cast<CellLine&>(face) = {barrier.from, barrier.along, sill, first * size - before, size, cells};
  face.to = barrier.to;
  face.length = dot(barrier.to - barrier.from, barrier.along);
  face.shape = stretch.wall->shape;
  face.blocks = stretch.blocks;
}

void FaceFinder::link_faces() {
  const double touch = map_->touch;
  for (std::size_t i = 0; i < map_->faces.size(); ++i) {
    Face& face = map_->faces[i];
    const Barrier* next = nullptr;
    bool walled = false;
    int meeting = 0;
    map_->for_each_barrier(around(face.to, 12 * touch), [&](const Barrier& other) {
      if (!passes_within(other, face.to, 8 * touch)) return;
      ++meeting;
      walled = walled || !other.solid;
      const Vec gap = other.from - face.to;
      if (!other.solid || other.face == static_cast<int>(i) || dot(gap, gap) > 16 * touch * touch) return;
      // Where solids meet at a point, the sharpest turn toward the floor keeps to the same floor.
      if (next == nullptr || angle_between(face.along, other.along) < angle_between(face.along, next->along))
        next = &other;
    });
    if (walled || next == nullptr || next->face < 0 || map_->faces[next->face].previous >= 0) continue;
    if (perp_dot(face.along, next->along) >= 0 && dot(face.along, next->along) < run_corner_cosine) continue;
    face.next = next->face;
    face.pinched = meeting > 2;
    map_->faces[next->face].previous = static_cast<int>(i);
  }
}

void FaceFinder::number_runs() {
  std::vector<Face>& faces = map_->faces;
  map_->runs.clear();
  map_->cells = 0;
  // The faces that are left once every run with a start has been followed are in rings.
  for (bool closed : {false, true}) {
    for (std::size_t start = 0; start < faces.size(); ++start) {
      if (faces[start].run >= 0 || (!closed && faces[start].previous >= 0)) continue;
      // Where the area's border cuts a run, it is taken on to the end of a cell, so that a pan moves no cell.
      const auto is_cut = [&](Vec end) { return !closed && !map_->area.grown(-map_->touch).holds(end); };
      double length = is_cut(faces[start].from) ? -faces[start].cell_start : 0;
      for (int i = static_cast<int>(start); i >= 0 && faces[i].run < 0; i = faces[i].next) {
        Face& face = faces[i];
        SIGHTLINE_ASSERT(face.next < 0 ? !closed : faces[face.next].previous == i);
        face.run = static_cast<int>(map_->runs.size());
        face.start = length;
        face.first_cell = map_->cells;
        map_->cells += face.cells;
        length +=
            face.next < 0 && is_cut(face.to) ? face.cell_start + face.cells * face.cell_size : face.length;
      }
      map_->runs.push_back({static_cast<int>(start), std::max(length, map_->touch), closed});
    }
  }
}

void FaceFinder::group_faces() {
  const Vec size = map_->area.size();
  const double per_square = 1 / std::max({128 * map_->cell, size.x / 64, size.y / 64});
  const glm::ivec2 last(narrow(size * per_square));
  // Each square's number is first its end, and comes down to its start as it is filled.
  starts_.assign((last.x + 1) * (last.y + 1) + 1, 0);
  const auto start_for = [&](const Face& face) -> std::uint32_t& {
    const glm::ivec2 at(narrow((mix(face.from, face.to, 0.5) - map_->area.min) * per_square));
    return starts_[std::clamp(at.y, 0, last.y) * (last.x + 1) + std::clamp(at.x, 0, last.x)];
  };
  for (const Face& face : map_->faces) ++start_for(face);
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  map_->grouped.resize(map_->faces.size());
  for (int i = static_cast<int>(map_->faces.size()); i-- > 0;) map_->grouped[--start_for(map_->faces[i])] = i;
  map_->groups.clear();
  for (std::size_t i = 0; i + 1 < starts_.size(); ++i) {
    if (starts_[i] == starts_[i + 1]) continue;
    FaceGroup& group = map_->groups.emplace_back(FaceGroup{{}, starts_[i], starts_[i + 1]});
    for (int face : map_->faces_of(group)) group.box.enclose(box_of(map_->faces[face]));
  }
}

}  // namespace sightline::detail::lighting
