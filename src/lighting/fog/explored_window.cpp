#include "lighting/fog/explored_window.hpp"

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// A sheet may be shown this many levels too high.
constexpr int level_tolerance = 3;

/// The window's levels, from one tile's corner on. Its far sides may be past the window's.
struct TileInWindow {
  std::uint8_t* first;
  std::size_t stride;
  glm::ivec2 count;

  std::uint8_t* row(int number) const { return first + number * stride; }
};

/// Raises the window to every `step`th level of a tile. The step is 1, 2 or 4.
void raise_window(const ExploredTile& tile, int step, const TileInWindow& window) {
  for (int y = 0; y < window.count.y && tile.is_plain(); ++y) {
    std::uint8_t* const row = window.row(y);
    for (int x = 0, count = window.count.x; x < count; ++x) row[x] = std::max(row[x], full_level);
  }
  for (const LevelSheet& sheet : tile.sheets) {
    for (int y = 0; y < window.count.y && !sheet.levels.empty(); ++y) {
      std::uint8_t* const row = window.row(y);
      const std::uint8_t* const own = &sheet.levels[std::size_t{lattice_side} * y * step];
      for (std::ptrdiff_t x = 0, count = window.count.x; x < count; ++x)
        row[x] = std::max(row[x], own[x * step]);
    }
  }
}

/// Covers the parts of a sheet that the window shows too high with dim pieces, of one level each.
struct SheetDimmer {
  const LevelSheet& sheet;
  const TileInWindow& window;
  Affine to_world;
  double least_radius;  ///< No smaller piece is halved.
  std::vector<Vec>& stack;
  ExploredWindow& out;

  /// Takes the ring that is on the stack from `first` on.
  void dim(std::size_t first) const {
    const std::size_t end = stack.size();
    if (end < first + 3) return;
    const Ring ring = Ring(stack).subspan(first);
    LatticeRows points{};
    add_points_round(ring, points);
    int excess = 0;
    int least = full_level;
    int most = 0;
    for_each_point(points, [&](int column, int row) {
      if (column >= window.count.x || row >= window.count.y) return;
      const int own = sheet.level(column, row);
      excess = std::max(excess, std::min(window.row(row)[column], full_level) - own);
      least = std::min(least, own);
      most = std::max(most, own);
    });
    if (excess <= level_tolerance) return;
    const Bounds box = bounds_of(ring);
    // Within a cell, the levels change only by a part of that.
    if ((most - least) * std::min(2 * box.radius(), 1.0) <= level_tolerance || box.radius() <= least_radius) {
      for (const Vec corner : ring) out.dim.corners.push_back(to_world(corner));
      out.dim.close();
      return out.dimming.push_back(1 - sheet.at(middle_of(ring)));
    }
    const Vec across = box.size().x > box.size().y ? Vec{1, 0} : Vec{0, 1};
    const double middle = dot(across, box.centre());
    const HalfPlane line{across * (dot(across, box.size()) > 1.01 ? std::round(middle) : middle), across};
    for (const HalfPlane& side : {line, line.other()}) {
      append_part(stack, first, end, side, 0x1p-30);
      dim(end);
      stack.resize(end);
    }
  }
};

/// A quick test. If it is false, no part of the sheet needs dimming.
bool may_be_too_high(const LevelSheet& sheet, const TileInWindow& window) {
  int excess = 0;
  for (int y = 0; y < window.count.y && !sheet.levels.empty(); ++y) {
    const std::uint8_t* const row = window.row(y);
    const std::uint8_t* const own = &sheet.levels[std::size_t{lattice_side} * y];
    for (int x = 0, count = window.count.x; x < count; ++x) excess = std::max(excess, row[x] - own[x]);
  }
  return excess > level_tolerance;
}

void add_unseen(const ExploredTile& tile, const Affine& to_world, Pieces& out) {
  for (std::size_t i = 0; i < tile.unseen.size(); ++i) {
    for (const Vec corner : tile.unseen[i]) out.corners.push_back(to_world(tile.corner() + corner));
    out.close();
  }
}

}  // namespace

void ExploredWindow::fill(const ExploredMap* map, const Canvas& canvas) {
  width = height = 0;
  unseen.clear();
  dim.clear();
  dimming.clear();
  const ExploredData* data = ExploredData::of(map);
  if (data == nullptr) return;
  const Bounds shown = data->from_world()(canvas.world_area().grown(canvas.pixel));
  if (!shown.touches(data->bounds)) return;
  const double cells_a_pixel = canvas.pixel / data->cell_size;
  const Affine to_world = data->to_world();
  if (cells_a_pixel >= 8) {
    // There may be more tiles than pixels, so each pixel takes the least of the map at its corners.

    width = canvas.width + 1;
    height = canvas.height + 1;
    const auto stride = static_cast<std::size_t>(width);
    grow(levels, stride * height);
    const Affine to_corners{{1, 0}, {0, 1}, {0.5, 0.5}, {0, 0}};
    data->read(to_corners.then(canvas.to_world), {width, height}, 255 / explored_gain, levels.data());
    for (std::size_t i = 0; i + stride + 1 < stride * height; ++i)
      levels[i] = std::min({levels[i], levels[i + 1], levels[i + stride], levels[i + stride + 1]});
    from_canvas = {};
    // That misses unseen ground between the corners. Its pieces are drawn too, unless they are too many.
    if (4 * data->tiles.size() > stride * height) return;
    for (const ExploredTile& tile : data->tiles) {
      if (shown.touches(tile_square.moved(tile.corner()))) add_unseen(tile, to_world, unseen);
    }
    return;
  }
  // Back ends carry the outermost levels on past the window, so it ends a tile beyond the last that exists.
  constexpr int side = tile_cells;
  const int step = static_cast<int>(std::bit_floor(std::max(static_cast<unsigned>(cells_a_pixel), 1U)));
  const Bounds box =
      cropped({shown.min, shown.max + Vec{1.0 * step, 1.0 * step}}, data->bounds.grown(side / 2.0));
  const std::int64_t x0 = ExploredTile::number_at(box.min.x);
  const std::int64_t y0 = ExploredTile::number_at(box.min.y);
  const auto columns = static_cast<int>(ExploredTile::number_at(box.max.x) - x0 + 1);
  const auto rows = static_cast<int>(ExploredTile::number_at(box.max.y) - y0 + 1);
  const std::size_t each = side / step;
  width = static_cast<int>(columns * each);
  height = static_cast<int>(rows * each);
  levels.assign(static_cast<std::size_t>(width) * height, 0);
  graded_.clear();
  const Vec origin = ExploredTile{x0, y0}.corner();
  const auto part_for = [&](int x, int y) {
    const auto count = [&](bool is_last) { return static_cast<int>(each) + (is_last ? 0 : 1); };
    const auto stride = static_cast<std::size_t>(width);
    return TileInWindow{
        &levels[(y * stride + x) * each], stride, {count(x + 1 == columns), count(y + 1 == rows)}};
  };
  for (int y = 0; y < rows; ++y) {
    for (int x = 0, first_missing = 0; x <= columns; ++x) {
      const ExploredTile* const tile = x < columns ? data->find(x0 + x, y0 + y) : nullptr;
      if (tile == nullptr && x < columns) continue;
      const PixelBox missing{std::exchange(first_missing, x + 1) * side, y * side, x * side, (y + 1) * side};
      if (!missing.empty()) unseen.add(to_world(missing.bounds().moved(origin)));
      if (tile == nullptr) break;
      raise_window(*tile, step, part_for(x, y));
      if (!tile->is_plain()) graded_.push_back(tile);
      add_unseen(*tile, to_world, unseen);
    }
  }
  // With a greater step, levels pass a wall by less than a pixel.
  for (const ExploredTile* tile : std::span(graded_).first(step == 1 ? graded_.size() : 0)) {
    const TileInWindow part = part_for(static_cast<int>(tile->x - x0), static_cast<int>(tile->y - y0));
    const Affine from_tile = Affine{{1, 0}, {0, 1}, {0, 0}, tile->corner()}.then(to_world);
    for (const LevelSheet& sheet : tile->sheets) {
      if (!may_be_too_high(sheet, part)) continue;
      stack_ = sheet.outline;
      SheetDimmer{sheet, part, from_tile, 3 * cells_a_pixel, stack_, *this}.dim(0);
    }
  }
  const Affine to_window{{1.0 / step, 0}, {0, 1.0 / step}, origin, {0.5, 0.5}};
  from_canvas = canvas.to_world.then(data->from_world()).then(to_window);
}

}  // namespace sightline::detail::lighting
