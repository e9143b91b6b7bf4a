// Adds an outline to an explored map, a tile at a time.
#include "lighting/fog/explored.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr int lattice_side = ExploredTile::side + 1;

/// A bit for each of the lattice's points on a tile and its far sides.
using LatticeRows = std::array<std::uint32_t, lattice_side>;

template <class Visit>
void for_each_point(const LatticeRows& rows, const Visit& visit) {
  for (int row = 0; row < lattice_side; ++row) {
    for (std::uint32_t left = rows[row]; left != 0; left &= left - 1) visit(std::countr_zero(left), row);
  }
}

/// Adds the corners of the cells that a convex piece overlaps.
void add_points_round(Ring piece, LatticeRows& rows) {
  const auto cells_of = [](double low, double high) {
    const int first = std::clamp(static_cast<int>(std::floor(low)), 0, ExploredTile::side - 1);
    return std::pair(first, std::clamp(static_cast<int>(std::ceil(high)), first + 1, ExploredTile::side));
  };
  const Bounds box = bounds_of(piece);
  const auto [first_row, end_row] = cells_of(box.min.y, box.max.y);
  for (int row = first_row; row < end_row; ++row) {
    Interval xs{box.max.x, box.min.x};
    for (Vec last = piece.back(); const Vec corner : piece) {
      const Vec from = std::exchange(last, corner);
      if (std::max(from.y, corner.y) < row || std::min(from.y, corner.y) > row + 1) continue;
      for (const Vec end : {from, corner}) {
        const double y = std::clamp<double>(end.y, row, row + 1);
        const double x =
            y == end.y ? end.x : from.x + (corner.x - from.x) * (y - from.y) / (corner.y - from.y);
        xs = {std::min(xs.low, x), std::max(xs.high, x)};
      }
    }
    const auto [first, end] = cells_of(xs.low, xs.high);
    for (int j : {row, row + 1}) rows[j] |= (2U << end) - (1U << first);
  }
}

Vec nearest_on_outline(Ring piece, Vec point) {
  Vec best = piece[0] - point;
  for (Vec last = piece.back(); const Vec corner : piece) {
    const Vec way = nearest_on(std::exchange(last, corner) - point, corner - point);
    if (dot(way, way) < dot(best, best)) best = way;
  }
  return point + best;
}

/// One call of `reveal`.
class Revealer {
 public:
  Revealer(ExploredData& map, const VisibilityQuery& viewer, const GroundLight& light)
      : map_(map), scratch_(map.scratch), viewer_(viewer), light_(light) {}

  /// Takes the scratch's corners, which are in the world.
  Result<void> run(double grain) {
    if (scratch_.whole.size() == 0) scratch_.whole.add(square);
    const Affine from_world = map_.from_world();
    Bounds reach;
    for (OutlineCutter::Corner& corner : scratch_.corners) {
      reach.add(corner.at);
      corner.at = from_world(corner.at);
    }
    if (scratch_.corners.size() < 3 || !reach.touches(bounds_of(map_.area))) return {};
    // A corner at the end of the world is rounded coarsely, but that hardly turns an edge near the map.
    reach = cropped(reach, bounds_of(map_.area));
    const double farthest = std::max(float_step_in(reach), float_step_at(widen(map_.corner)) * 0x1p-20);
    rounding_ = std::max(farthest / map_.cell_size, 0x1p-36);
    const double own_grain = std::min(grain, reach.radius() / 32) / map_.cell_size;
    const Bounds box =
        scratch_.cutter.start(scratch_.corners, from_world(bounds_of(map_.area)), rounding_, own_grain);
    if (box == Bounds()) return {};
    const Vec tiles = box.size() * (1.0 / ExploredTile::side) + Vec{1, 1};
    if (tiles.x * tiles.y > ExploredData::most_tiles_revealed)
      return Error{ErrorCode::too_large,
                   "one reveal may span 2^30 cells: give the viewer a range, or use a larger cell_size"};
    for (auto y = ExploredTile::number_at(box.min.y); y <= ExploredTile::number_at(box.max.y); ++y) {
      const Interval xs =
          scratch_.cutter.start_row(static_cast<double>(y) * ExploredTile::side, ExploredTile::side);
      if (xs.empty()) continue;
      for (auto x = ExploredTile::number_at(xs.low), last = ExploredTile::number_at(xs.high); x <= last;
           ++x) {
        scratch_.cutter.start_tile(static_cast<double>(x) * ExploredTile::side);
        const ExploredTile* const old = map_.find(x, y);
        // Most of what a viewer sees was explored a frame ago.
        if (!scratch_.cutter.may_take_from(old != nullptr && old->is_plain ? old->unseen : scratch_.whole))
          continue;
        if (auto revealed = reveal_tile(x, y, old); !revealed) return revealed;
      }
    }
    return {};
  }

 private:
  static constexpr std::array<Vec, 4> square{
      {{0, 0}, {ExploredTile::side, 0}, {ExploredTile::side, ExploredTile::side}, {0, ExploredTile::side}}};

  Result<void> reveal_tile(std::int64_t x, std::int64_t y, const ExploredTile* old) {
    scratch_.cutter.subtract(old != nullptr ? old->unseen : scratch_.whole, scratch_.rest, scratch_.seen);
    const bool gains = scratch_.seen.size() > 0;
    const bool was_plain = old == nullptr || old->is_plain;
    if (!gains && was_plain) return {};
    ++map_.tiles_changed;
    // Ground that was seen less well before may gain too.
    if (!was_plain) {
      scratch_.seen.clear();
      scratch_.spare.clear();
      scratch_.cutter.cut(square, scratch_.seen, scratch_.spare);
    }
    const Vec corner = ExploredTile{x, y}.corner();
    points_ = {};
    least_ = most_ = full_level;
    if (is_graded(corner)) {
      if (auto measured = measure_levels(corner, gains ? nullptr : old); !measured) return measured;
    } else {
      for (std::size_t i = 0; i < scratch_.seen.size(); ++i) add_points_round(scratch_.seen[i], points_);
    }
    // Dark ground stays unseen, so that the levels from beyond a thin wall cannot show on it.
    if (most_ == 0) return {};
    ExploredTile& tile = map_.take(x, y);
    raise_levels(tile);
    if (gains) tile.unseen = scratch_.rest;
    if (tile.unseen.size() == 0) tile.unseen = Pieces();  // This frees their memory.
    const auto is_all_in_sight = [&] {
      const double left_out = ExploredTile::points - tile.unseen.area() - scratch_.seen.area();
      return std::abs(left_out) <= 2 * ExploredTile::side * rounding_;
    };
    tile.is_plain = least_ == full_level && (was_plain || is_all_in_sight());
    return {};
  }

  bool is_graded(Vec corner) const {
    const auto fades = [&](Vec at) { return sight_left(viewer_, map_.to_world()(corner + at)) < 1; };
    return light_ || (viewer_.range_softness > 0 && std::any_of(square.begin(), square.end(), fades));
  }

  /// Lists the points round the seen parts of a tile, and where each is to be measured. It passes over those
  /// that are full in `known`, if that is not null.
  void list_points(Vec corner, const ExploredTile* known) {
    scratch_.points.clear();
    scratch_.places.clear();
    // Light is measured clear of the walls, and never beyond them.
    Pieces& parts = scratch_.spare;
    parts.clear();
    for (std::size_t i = 0; i < scratch_.seen.size(); ++i) add_shrunk(scratch_.seen[i], 3 * rounding_, parts);
    const Affine to_world = map_.to_world();
    LatticeRows done{};
    // A point that is in one part goes by its own place, and not by the nearest in another.
    for (const bool only_within : {true, false}) {
      for (std::size_t i = 0; i < parts.size(); ++i) {
        LatticeRows wanted{};
        add_points_round(parts[i], wanted);
        for (int row = 0; row < lattice_side; ++row) wanted[row] &= ~done[row];
        for_each_point(wanted, [&](int column, int row) {
          const Vec point{1.0 * column, 1.0 * row};
          const bool is_full = known != nullptr && map_.level(*known, column, row) >= full_level;
          if (!is_full && only_within && !piece_holds(parts[i], point)) return;
          done[row] |= 1U << column;
          if (is_full) return;
          points_[row] |= 1U << column;
          scratch_.points.push_back(row * lattice_side + column);
          scratch_.places.push_back(
              to_world(corner + (only_within ? point : nearest_on_outline(parts[i], point))));
        });
      }
    }
  }

  Result<void> measure_levels(Vec corner, const ExploredTile* known) {
    list_points(corner, known);
    scratch_.lights.assign(scratch_.places.size(), Color(1));
    if (light_ && !scratch_.places.empty()) {
      if (auto lit = light_(scratch_.places, scratch_.lights); !lit) return lit;
    }
    if (known == nullptr || !scratch_.places.empty()) most_ = 0;
    for (std::size_t i = 0; i < scratch_.places.size(); ++i) {
      const Color light = scratch_.lights[i];
      const double share =
          saturate(std::max({light.x, light.y, light.z})) * sight_left(viewer_, scratch_.places[i]);
      const auto level = static_cast<std::uint8_t>(std::floor(share * (255 / explored_gain) + 0.5));
      levels_[scratch_.points[i]] = level;
      least_ = std::min(least_, level);
      most_ = std::max(most_, level);
    }
    return {};
  }

  void raise_levels(ExploredTile& tile) {
    constexpr int side = ExploredTile::side;
    std::array<ExploredTile*, 4> owners{&tile};
    for_each_point(points_, [&](int column, int row) {
      const std::uint8_t level = least_ == full_level ? full_level : levels_[row * lattice_side + column];
      ExploredTile*& owner = owners[column / side + 2 * (row / side)];
      if (owner == nullptr && level > 0) owner = &map_.take(tile.x + column / side, tile.y + row / side);
      if (level > 0) owner->raise(column % side, row % side, level);
    });
    tile.pack();
  }

  ExploredData& map_;
  RevealScratch& scratch_;
  const VisibilityQuery& viewer_;
  const GroundLight& light_;
  double rounding_ = 0;  // How far floats may have moved the outline, in cells.

  // For the tile in hand: the points to raise, their levels unless all are full, and the least and the most.
  LatticeRows points_{};
  std::array<std::uint8_t, std::size_t{lattice_side} * lattice_side> levels_{};
  std::uint8_t least_ = 0;
  std::uint8_t most_ = 0;
};

}  // namespace

Result<void> ExploredData::reveal(const World& world, const VisibilityQuery& viewer,
                                  const GroundLight& light) {
  if (auto seen = world.visibility(shadow_key(viewer, false).query, scratch.polygon); !seen) return seen;
  scratch.outline.clear();
  append_outline(scratch.polygon, scratch.outline);
  // A body's walls move on, as shadows do.
  for (std::size_t i = 1; i < scratch.outline.size() && world.summary().raised > 0; ++i) {
    const ShapeId shape = scratch.polygon.edges()[i - 1].shape;
    if (shape && world.options(shape).value().material == ShapeMaterial::body)
      scratch.outline[i].wall_follows = false;
  }
  const double grain = std::min<double>(cell_size, range_of(viewer) / 32.0);
  cut_to_range(scratch.outline, range_of(viewer), grain / 8, bounds_of(area), scratch.in_range);
  scratch.corners.clear();
  for (std::size_t i = 1; i < scratch.in_range.size(); ++i) {
    const OutlinePoint& point = scratch.in_range[i];
    scratch.corners.push_back({widen(point.point), point.wall_follows     ? EdgeKind::wall
                                                   : point.shadow_follows ? EdgeKind::shadow
                                                                          : EdgeKind::arc});
  }
  return Revealer(*this, viewer, light).run(grain);
}

Result<void> ExploredData::reveal(std::span<const glm::vec2> outline) {
  scratch.corners.clear();
  for (const glm::vec2 point : outline) scratch.corners.push_back({widen(point), EdgeKind::wall});
  return Revealer(*this, {}, {}).run(cell_size);
}

}  // namespace sightline::detail::lighting
