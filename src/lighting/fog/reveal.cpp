// Adds an outline to an explored map, a tile at a time.
#include "lighting/fog/explored.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/glow/standing.hpp"

namespace sightline::detail::lighting {
namespace {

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
  /// The world may be null.
  Revealer(ExploredData& map, const World* world, const VisibilityQuery& viewer, const GroundLight& light)
      : map_(map), scratch_(map.scratch), world_(world), viewer_(viewer), light_(light) {}

  /// Takes the scratch's corners, which are in the world.
  Result<void> run(double grain) {
    if (scratch_.whole.size() == 0) scratch_.whole.add(tile_square);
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
    const Vec tiles = box.size() * (1.0 / tile_cells) + Vec{1, 1};
    if (tiles.x * tiles.y > ExploredData::most_tiles_revealed)
      return Error{ErrorCode::too_large,
                   "one reveal may span 2^30 cells: give the viewer a range, or use a larger cell_size"};
    for (auto y = ExploredTile::number_at(box.min.y); y <= ExploredTile::number_at(box.max.y); ++y) {
      const Interval xs = scratch_.cutter.start_row(static_cast<double>(y) * tile_cells, tile_cells);
      if (xs.empty()) continue;
      for (auto x = ExploredTile::number_at(xs.low), last = ExploredTile::number_at(xs.high); x <= last;
           ++x) {
        scratch_.cutter.start_tile(static_cast<double>(x) * tile_cells);
        const ExploredTile* const old = map_.find(x, y);
        // Most of what a viewer sees was explored a frame ago.
        if (!scratch_.cutter.may_take_from(old != nullptr && old->is_plain() ? old->unseen : scratch_.whole))
          continue;
        if (auto revealed = reveal_tile(x, y, old); !revealed) return revealed;
      }
    }
    return {};
  }

 private:
  Result<void> reveal_tile(std::int64_t x, std::int64_t y, const ExploredTile* old) {
    scratch_.cutter.subtract(old != nullptr ? old->unseen : scratch_.whole, scratch_.rest, scratch_.seen);
    const bool gains = scratch_.seen.size() > 0;
    const bool was_plain = old == nullptr || old->is_plain();
    if (!gains && was_plain) return {};
    ++map_.tiles_changed;
    corner_ = ExploredTile{x, y}.corner();
    start_levels();
    if (was_plain && is_graded()) {
      list_points({}, 0, false);
      if (auto measured = measure_levels(nullptr); !measured || most_ == 0) return measured;
    }
    ExploredTile& tile = map_.take(x, y);
    scratch_.sheet_cutter.start(tile.unseen, rounding_);
    // A tile that may need sheets later starts with one, so that it is split along walls as they are seen.
    const bool may_need_sheets =
        old == nullptr && scratch_.rest.size() > 0 && (light_ || viewer_.range_softness > 0);
    if (least_ < full_level || may_need_sheets) tile.sheets = scratch_.sheet_cutter.make_full();
    if (auto raised = tile.is_plain() ? Result<void>() : raise_sheets(tile); !raised) return raised;
    if (gains) tile.unseen = scratch_.rest;
    if (tile.unseen.size() == 0) tile.unseen = Pieces();  // This frees their memory.
    if (least_ == full_level) tile.drop_full_sheets();
    return {};
  }

  bool is_graded() const {
    const auto fades = [&](Vec at) { return sight_left(viewer_, map_.to_world()(corner_ + at)) < 1; };
    const std::array corners = corners_of(tile_square);
    return light_ || (viewer_.range_softness > 0 && std::any_of(corners.begin(), corners.end(), fades));
  }

  /// Whether there may be ground behind a stretch of wall, within the reach of the levels before it.
  bool is_thin(Vec from, Vec to) const {
    if (world_ == nullptr) return true;
    const Vec outward = unit(left_of(from - to));
    for (const double part : {0.5, 0.1, 0.9}) {
      for (const double depth : {1.5, 3.0}) {
        const Vec behind = kept_in_world(map_.to_world()(mix(from, to, part) + outward * depth));
        if (!world_->solid_at(narrow(behind), {viewer_.mask, viewer_.ignore, viewer_.height})) return true;
      }
    }
    return false;
  }

  /// It takes all that is in sight, as ground that was seen less well before may gain too.
  Result<void> raise_sheets(ExploredTile& tile) {
    std::vector<LevelSheet>& sheets = tile.sheets;
    const OutlineCutter::WallTest counts = [this](Vec from, Vec to) {
      return from != to && is_thin(from, to);
    };
    for (std::size_t i = 0; i < sheets.size() && sheets.size() < SheetCutter::most_sheets;) {
      const Ring inner = scratch_.sheet_cutter.well_within(sheets[i].outline, sheets[i].outline);
      const auto wall = inner.empty() ? std::nullopt
                                      : scratch_.cutter.wall_through(
                                            inner, sheets.size() < SheetCutter::most_for_minor_walls, counts);
      if (wall) scratch_.sheet_cutter.split(sheets, i, *wall);
      if (!wall) ++i;
    }
    start_levels();
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      scratch_.seen.clear();
      scratch_.cutter.cut(sheets[i].outline, scratch_.seen, scratch_.spare);
      list_points(sheets[i], static_cast<int>(i), sheets.size() > 1);
    }
    return measure_levels(&tile);
  }

  void start_levels() {
    scratch_.points.clear();
    scratch_.places.clear();
    least_ = full_level;
    most_ = 0;
  }

  /// Lists a sheet's points round the seen parts, but for those that are full, and where each is to be
  /// measured.
  void list_points(const LevelSheet& sheet, int number, bool has_neighbours) {
    // Light is measured clear of the walls, and never beyond them.
    Pieces& parts = scratch_.spare;
    parts.clear();
    for (std::size_t i = 0; i < scratch_.seen.size(); ++i)
      add_within(scratch_.seen[i], scratch_.seen[i], 3 * rounding_, parts);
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
          const bool is_full = sheet.level(column, row) >= full_level;
          if (!is_full && only_within && !piece_holds(parts[i], point)) return;
          done[row] |= 1U << column;
          if (is_full) return;
          Vec place = only_within ? point : nearest_on_outline(parts[i], point);
          // Two sheets show no seam where there is no wall, as they measure the same places.
          if (!only_within && has_neighbours && scratch_.cutter.is_clear(place, point, 3 * rounding_))
            place = point;
          scratch_.points.emplace_back(column, row, number);
          scratch_.places.push_back(to_world(corner_ + place));
        });
      }
    }
  }

  /// Finds the listed points' levels, and raises the tile's sheets to them unless it is null.
  Result<void> measure_levels(ExploredTile* tile) {
    scratch_.lights.assign(scratch_.places.size(), Color(1));
    if (light_ && !scratch_.places.empty()) {
      if (auto lit = light_(scratch_.places, scratch_.lights); !lit) return lit;
    }
    for (std::size_t i = 0; i < scratch_.places.size(); ++i) {
      const Color light = with_night_vision(viewer_, scratch_.places[i], scratch_.lights[i]);
      const double share =
          saturate(std::max({light.x, light.y, light.z})) * sight_left(viewer_, scratch_.places[i]);
      const auto level = static_cast<std::uint8_t>(std::floor(share * (255 / explored_gain) + 0.5));
      const glm::ivec3 point = scratch_.points[i];
      if (tile != nullptr) tile->sheets[point.z].raise(point.x, point.y, level);
      least_ = std::min(least_, level);
      most_ = std::max(most_, level);
    }
    return {};
  }

  ExploredData& map_;
  RevealScratch& scratch_;
  const World* world_;
  const VisibilityQuery& viewer_;
  const GroundLight& light_;
  double rounding_ = 0;  // How far floats may have moved the outline, in cells.

  // The rest is for the tile in hand.
  Vec corner_{};
  std::uint8_t least_ = 0;  // Of the levels that were measured.
  std::uint8_t most_ = 0;
};

}  // namespace

Result<void> ExploredData::reveal(const World& world, const VisibilityQuery& viewer,
                                  const GroundLight& light) {
  if (auto seen = world.visibility(shadow_key(viewer, false).query, scratch.polygon); !seen) return seen;
  scratch.outline.clear();
  append_outline(scratch.polygon, scratch.outline);
  const bool may_fade = light || viewer.range_softness > 0;
  for (std::size_t i = 1; i < scratch.outline.size() && (may_fade || world.summary().raised > 0); ++i) {
    const ShapeId shape = scratch.polygon.edges()[i - 1].shape;
    if (!shape) continue;
    // A body's walls move on, as shadows do.
    if (world.options(shape).value().material == ShapeMaterial::body) scratch.outline[i].wall_follows = false;
    const ShapeExtent extent = world.extent(shape).value();
    const bool is_pillar =
        extent.solid && extent.walls > 4 && bounds_of(extent.bounds).radius() < 3 * cell_size;
    scratch.outline[i].is_minor = is_pillar || extent.has_moved;
  }
  const double grain = std::min<double>(cell_size, range_of(viewer) / 32.0);
  cut_to_range(scratch.outline, range_of(viewer), grain / 8, bounds_of(area), scratch.in_range);
  scratch.corners.clear();
  for (std::size_t i = 1; i < scratch.in_range.size(); ++i) {
    const OutlinePoint& point = scratch.in_range[i];
    scratch.corners.push_back({widen(point.point),
                               point.wall_follows     ? EdgeKind::wall
                               : point.shadow_follows ? EdgeKind::shadow
                                                      : EdgeKind::arc,
                               point.is_minor});
  }
  return Revealer(*this, &world, viewer, light).run(grain);
}

Result<void> ExploredData::reveal(std::span<const glm::vec2> outline) {
  scratch.corners.clear();
  for (const glm::vec2 point : outline) scratch.corners.push_back({widen(point), EdgeKind::wall});
  return Revealer(*this, nullptr, {}, {}).run(cell_size);
}

}  // namespace sightline::detail::lighting
