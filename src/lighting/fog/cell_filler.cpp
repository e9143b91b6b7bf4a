#include "lighting/fog/cell_filler.hpp"

#include <utility>

#include "geometry/assert.hpp"
#include "lighting/math/lanes.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// Areas are counted in these parts of a cell.
constexpr std::int32_t whole_cell = 1 << 20;

std::int32_t to_parts(double area) { return static_cast<std::int32_t>(area * whole_cell); }

/// By the even-odd rule, only these bits of a sum of areas count.
constexpr std::int32_t area_bits = 2 * whole_cell - 1;

baseline::Ints load_areas(const void* from) {
  baseline::Ints areas;
  std::memcpy(&areas, from, sizeof areas);
  return areas & area_bits;
}
void store_areas(void* to, baseline::Ints areas) { std::memcpy(to, &areas, sizeof areas); }

}  // namespace

void CellGrid::reset(int columns, int rows) {
  width = columns;
  height = rows;
  cells.assign(static_cast<std::size_t>(width) * height, 0);
  full_tiles.assign(static_cast<std::size_t>(tiles_across()) * (height / tile_side + 1), 0);
}

std::size_t CellFiller::fill(std::span<const OutlinePoint> ring, const Affine& to_grid, const RangeFade& fade,
                             CellGrid& grid) {
  if (ring.size() < 3) return 0;
  Bounds bounds;
  ring_.clear();
  for (const OutlinePoint& vertex : ring) bounds.add(ring_.emplace_back(to_grid(widen(vertex.point))));
  box_ = Canvas(grid.width, grid.height, {}).pixels_in(bounds);
  if (box_.empty()) return 0;
  sides_.clear();
  Vec from = ring_.back();
  for (Vec to : ring_) add_edge(std::exchange(from, to), to);

  // An edge on the box's right side writes to the three cells from there on.
  const int first_tile = box_.x0 / tile_side;
  stride_ = (box_.x1 + 2) / tile_side + 1 - first_tile;
  grow(steps_, stride_ * strip_tiles * tile_side);
  grow(marked_, stride_ * strip_tiles);
  std::size_t visited = 0;
  for (int first = box_.y0 / tile_side; first * tile_side < box_.y1; first += strip_tiles) {
    for (const Side& side : sides_) add_to_strip(side, first, grid);
    for (int y = first; y < first + strip_tiles && y * tile_side < box_.y1; ++y) {
      visited += write_tiles((y - first) * stride_, {first_tile, y}, fade, grid);
    }
  }
  SIGHTLINE_ASSERT(std::all_of(marked_.begin(), marked_.end(), [](std::uint8_t mark) { return mark == 0; }));
  return visited;
}

/// Cuts off what is above or below the box, and presses what is beside it onto its sides.
void CellFiller::add_edge(Vec from, Vec to) {
  if (from.y == to.y) return;
  const Bounds box{{1.0 * box_.x0, 1.0 * box_.y0}, {1.0 * box_.x1, 1.0 * box_.y1}};
  if (box.touches({from, from}) && box.touches({to, to})) return add_side(from, to);
  const auto at_row = [&](double y) {
    y = std::clamp(y, box.min.y, box.max.y);
    return Vec{mix(from, to, saturate((y - from.y) / (to.y - from.y))).x, y};
  };
  const Vec start = at_row(from.y);
  const Vec end = at_row(to.y);
  const auto pressed = [&](Vec point) { return Vec{std::clamp(point.x, box.min.x, box.max.x), point.y}; };
  if (start.x == end.x) return add_side(pressed(start), pressed(end));
  const auto at_column = [&](double x) {
    return Vec{x, clamp_between(mix(start, end, saturate((x - start.x) / (end.x - start.x))), start, end).y};
  };
  const Vec enter = at_column(pressed(start).x);
  const Vec leave = at_column(pressed(end).x);
  add_side(pressed(start), enter);
  add_side(enter, leave);
  add_side(leave, pressed(end));
}

void CellFiller::add_side(Vec from, Vec to) {
  if (std::abs(to.y - from.y) < 0x1p-40) return;
  const bool down = from.y < to.y;
  const Vec left{1.0 * box_.x0, 0};
  sides_.push_back({(down ? from : to) - left, (down ? to : from) - left, (to.x - from.x) / (to.y - from.y),
                    down ? 1 : -1});
}

/// The strip starts at that row of tiles.
void CellFiller::add_to_strip(const Side& side, int first_row, const CellGrid& grid) {
  double top = std::max<double>(side.top.y, first_row * tile_side);
  const double last = std::min<double>(side.bottom.y, (first_row + strip_tiles) * tile_side);
  const int inset = box_.x0 % tile_side;
  for (int y = static_cast<int>(top) / tile_side; top < last; ++y) {
    const double bottom = std::min<double>((y + 1) * tile_side, last);
    const double left = std::min(side.x_at(top), side.x_at(bottom));
    const double right = std::max(side.x_at(top), side.x_at(bottom));
    const int column = static_cast<int>(left);
    const int first_tile = (column + inset) / tile_side;
    const int last_tile = (static_cast<int>(right) + inset) / tile_side;
    const std::uint8_t* const full = &grid.full_tiles[y * grid.tiles_across() + box_.x0 / tile_side];
    std::uint8_t* const marked = &marked_[(y - first_row) * stride_];
    Column* const columns = &steps_[(y - first_row) * stride_ * tile_side + inset];
    int tile = first_tile;
    while (tile <= last_tile && full[tile] != 0) ++tile;
    if (tile > last_tile || side.slope == 0) {
      const auto from = static_cast<float>(to_parts(top - y * tile_side));
      const auto to = static_cast<float>(to_parts(bottom - y * tile_side));
      const double past = tile > last_tile ? 0 : left - column;
      for (int row = 0; row < tile_side; row += baseline::lanes) {
        using namespace baseline;
        // These are whole numbers below 2^24, which floats hold exactly.
        const Floats start = (lane_numbers() + static_cast<float>(row)) * whole_cell;
        const Floats height = lesser(all(to), start + whole_cell) - greater(all(from), start);
        std::uint32_t* const steps = &columns[column][row];
        store_areas(steps,
                    load_areas(steps) + truncate(greater(height, all(0)) * static_cast<float>(side.sign)));
        for (int i = 0; i < lanes && past > 0; ++i) {
          float heights[lanes];
          store(heights, greater(height, all(0)));
          const auto uncovered = static_cast<std::int32_t>(heights[i] * past) * side.sign;
          steps[i] -= uncovered;
          columns[column + 1][row + i] += uncovered;
        }
      }
      marked[first_tile] = marked[(column + inset + 1) / tile_side] = 1;
    } else {
      add_steps(side, top, bottom, columns);
      for (tile = first_tile; tile <= (static_cast<int>(right) + inset + 2) / tile_side; ++tile)
        marked[tile] = 1;
    }
    top = bottom;
  }
}

/// For the part of a side within one row of tiles, whose `columns` start at the box's left side.
void CellFiller::add_steps(const Side& side, double top, double last, Column* columns) {
  // How much of a row's height the side takes to cross a column. Signed, like all the areas here.
  const double per_width = side.sign / std::max(std::abs(side.slope), 0x1p-40);
  double at_top = side.x_at(top);
  for (int y = static_cast<int>(top); top < last; ++y) {
    const double bottom = std::min<double>(y + 1, last);
    const double at_bottom = side.x_at(bottom);
    // Sides that meet round their ends alike, so a row's steps add up to exactly nothing.
    const std::int32_t height = (to_parts(bottom - y) - to_parts(top - y)) * side.sign;
    const double left = std::min(at_top, at_bottom);
    const double right = std::max(at_top, at_bottom);
    const int column = static_cast<int>(left);
    const auto add_step = [&](int i, std::int32_t step) { columns[column + i][y % tile_side] += step; };
    if (std::abs(side.slope) <= 1) {
      // It crosses one cell or two. `tip` is the triangle that it leaves uncovered in the second.
      const double over = std::max(right - column - 1, 0.0);
      const std::int32_t tip = to_parts(over * over * per_width / 2);
      const auto uncovered = static_cast<std::int32_t>(height * ((left + right) / 2 - column));
      add_step(0, height - uncovered + tip);
      add_step(1, uncovered - 2 * tip);
      add_step(2, tip);
    } else {
      const int count = static_cast<int>(right) - column + 1;
      std::int32_t before = 0;
      for (int i = 0; i < count; ++i) {
        const double from = std::max<double>(column + i, left);
        const double to = std::min<double>(column + i + 1, right);
        const std::int32_t covered =
            to_parts((from - left + (to - from) * (column + i + 1 - (from + to) / 2)) * per_width);
        add_step(i, covered - before);
        before = covered;
      }
      add_step(count, height - before);
    }
    top = bottom;
    at_top = at_bottom;
  }
}

/// Sums and clears the steps of a row of tiles, which starts at `at` in the strip and at `tile` in the grid.
std::size_t CellFiller::write_tiles(std::size_t at, glm::ivec2 tile, const RangeFade& fade, CellGrid& grid) {
  using namespace baseline;
  constexpr int vectors = tile_side / lanes;
  std::uint8_t* full = &grid.full_tiles[tile.y * grid.tiles_across() + tile.x];
  std::uint8_t* const marked = marked_.data();
  Ints sums[vectors]{};
  bool inside = false;
  std::size_t visited = 0;
  for (const std::size_t end = at + stride_; at < end; ++at, ++tile.x, ++full) {
    if (marked[at] == 0 && (!inside || *full != 0)) continue;
    marked[at] = 0;
    Column* const steps = &steps_[at * tile_side];
    Column shares[tile_side];
    Ints in_tile{};
    Ints after{};
    for (std::ptrdiff_t i = 0; i < vectors; ++i) {
      for (int x = 0; x < tile_side; ++x) {
        sums[i] = (sums[i] + load_areas(&steps[x][i * lanes])) & area_bits;
        store_areas(&steps[x][i * lanes], Ints{});
        store_areas(&shares[x][i * lanes], sums[i]);
        in_tile |= sums[i];
      }
      after |= sums[i];
    }
    inside = bits(after != 0) != 0;
    if (*full == 0 && bits(in_tile != 0) != 0) visited += write_tile(shares, tile, fade, grid);
  }
  return visited;
}

/// `sums` are the signed areas within each cell.
std::size_t CellFiller::write_tile(const Column* sums, glm::ivec2 tile, const RangeFade& fade,
                                   CellGrid& grid) {
  const auto to_cell = [](std::uint32_t parts) { return parts * 511 / (2 * whole_cell); };
  const glm::ivec2 corner = tile * tile_side;
  const glm::ivec2 size{std::min(grid.width - corner.x, tile_side),
                        std::min(grid.height - corner.y, tile_side)};
  std::size_t covered = 0;
  std::uint8_t least = 255;
  for (int y = 0; y < size.y; ++y) {
    std::uint8_t* const cells = grid.cells.data() + static_cast<std::size_t>(corner.y + y) * grid.width;
    for (int x = corner.x; x < corner.x + size.x; ++x) {
      const std::uint32_t share = std::min(sums[x - corner.x][y], 2 * whole_cell - sums[x - corner.x][y]);
      std::uint32_t value = to_cell(share);
      covered += value > 0 ? 1 : 0;
      if (fade.width > 0 && value > cells[x]) {
        const double distance = length(Vec{x + 0.5, corner.y + y + 0.5} - fade.eye);
        value = to_cell(
            static_cast<std::uint32_t>(share * smoothstep(saturate((fade.range - distance) / fade.width))));
      }
      least &= cells[x] = std::max(cells[x], static_cast<std::uint8_t>(value));
    }
  }
  grid.full_tiles[tile.y * grid.tiles_across() + tile.x] = least == 255 ? 1 : 0;
  return covered;
}

}  // namespace sightline::detail::lighting
