#include "lighting/fog/cell_filler.hpp"

#include <bit>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "geometry/assert.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// Areas are counted in these parts of a cell.
constexpr std::int32_t whole_cell = 1 << 20;

std::int32_t to_parts(double area) { return static_cast<std::int32_t>(area * whole_cell); }

/// The covered part of a cell by the even-odd rule, from the signed sum of the areas within it.
std::int32_t even_odd(std::uint32_t sum) {
  return std::abs(static_cast<std::int32_t>((sum + whole_cell) % (2 * whole_cell)) - whole_cell);
}

std::uint8_t to_cell(std::int32_t parts) { return static_cast<std::uint8_t>(parts * 511 / (2 * whole_cell)); }

}  // namespace

std::size_t CellFiller::fill(std::span<const Vec> ring, const RangeFade& fade, const CellGrid& grid) {
  if (ring.size() < 3) return 0;
  Bounds bounds;
  for (Vec point : ring) bounds.add(point);
  box_ = Canvas(grid.width, grid.height, {}).pixels_in(bounds);
  if (box_.empty()) return 0;
  sides_.clear();
  Vec from = ring.back();
  for (Vec to : ring) add_edge(std::exchange(from, to), to);

  // An edge on the box's right side writes to the three cells after it.
  stride_ = (static_cast<std::size_t>(box_.x1 - box_.x0) + 3 + 63) / 64 * 64;
  grow(steps_, stride_ * strip_rows);
  grow(marks_, stride_ * strip_rows / 64);
  std::size_t visited = 0;
  for (int first = box_.y0; first < box_.y1; first += strip_rows) {
    for (const Side& side : sides_) {
      if (side.top.y < first + strip_rows && side.bottom.y > first) add_steps(side, first);
    }
    for (int y = first; y < std::min(first + strip_rows, box_.y1); ++y) {
      std::uint8_t* const cells = grid.cells + static_cast<std::size_t>(y) * grid.width + box_.x0;
      visited += fade.width > 0 ? write_row<true>(y - first, y, fade, cells)
                                : write_row<false>(y - first, y, fade, cells);
    }
  }
  SIGHTLINE_ASSERT(std::all_of(marks_.begin(), marks_.end(), [](std::uint64_t word) { return word == 0; }));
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

void CellFiller::add_steps(const Side& side, int first_row) {
  const double least = std::min(side.top.x, side.bottom.x);
  const double most = std::max(side.top.x, side.bottom.x);
  const auto x_at = [&](double y) {
    return std::min(std::max(side.top.x + (y - side.top.y) * side.slope, least), most);
  };
  // How much of a row's height the side takes to cross a column. Signed, like all the areas here.
  const double per_width = side.sign / std::max(std::abs(side.slope), 0x1p-40);
  const double last = std::min<double>(side.bottom.y, first_row + strip_rows);
  double top = std::max<double>(side.top.y, first_row);
  double at_top = x_at(top);
  for (int y = static_cast<int>(top); top < last; ++y) {
    const double bottom = std::min<double>(y + 1, last);
    const double at_bottom = x_at(bottom);
    // Sides that meet round their ends alike, so a row's steps add up to exactly nothing.
    const std::int32_t height = (to_parts(bottom - y) - to_parts(top - y)) * side.sign;
    const double left = std::min(at_top, at_bottom);
    const double right = std::max(at_top, at_bottom);
    const int column = static_cast<int>(left);
    const std::size_t at = (y - first_row) * stride_ + column;
    if (std::abs(side.slope) <= 1) {
      // It crosses one cell or two. `tip` is the triangle that it leaves uncovered in the second.
      const double over = std::max(right - column - 1, 0.0);
      const std::int32_t tip = to_parts(over * over * per_width / 2);
      const auto uncovered = static_cast<std::int32_t>(height * ((left + right) / 2 - column));
      add_step(at, height - uncovered + tip);
      add_step(at + 1, uncovered - 2 * tip);
      add_step(at + 2, tip);
    } else {
      const int count = static_cast<int>(right) - column + 1;
      std::int32_t before = 0;
      for (int i = 0; i < count; ++i) {
        const double from = std::max<double>(column + i, left);
        const double to = std::min<double>(column + i + 1, right);
        const std::int32_t covered =
            to_parts((from - left + (to - from) * (column + i + 1 - (from + to) / 2)) * per_width);
        add_step(at + i, covered - before);
        before = covered;
      }
      add_step(at + count, height - before);
    }
    top = bottom;
    at_top = at_bottom;
  }
}

/// `cells` starts at the box's left side.
template <bool fades>
std::size_t CellFiller::write_row(std::size_t row, int y, const RangeFade& fade, std::uint8_t* cells) {
  const std::size_t width = box_.x1 - box_.x0;
  std::uint32_t* const steps = &steps_[row * stride_];
  std::uint64_t* const marks = &marks_[row * stride_ / 64];
  const std::size_t words = stride_ / 64;
  std::size_t visited = 0;
  std::size_t start = 0;  // Of the run that has this sum.
  std::uint32_t sum = 0;
  for (std::size_t word = 0; word < words; ++word) {
    for (std::uint64_t bits = std::exchange(marks[word], 0); bits != 0; bits &= bits - 1) {
      const std::size_t next = word * 64 + std::countr_zero(bits);
      const std::size_t end = std::min(next, width);
      const std::int32_t share = even_odd(sum);
      const std::uint8_t value = to_cell(share);
      if (value > 0) {
        visited += end - start;
        if constexpr (fades) {
          for (std::size_t x = start; x < end; ++x) {
            const double distance = length(Vec{static_cast<double>(x) + box_.x0 + 0.5, y + 0.5} - fade.eye);
            const double seen = smoothstep(saturate((fade.range - distance) / fade.width));
            cells[x] = std::max(cells[x], to_cell(static_cast<std::int32_t>(share * seen)));
          }
        } else if (end - start == 1) {
          cells[start] = std::max(cells[start], value);
        } else if (value == 255) {
          std::memset(cells + start, 255, end - start);
        } else {
          for (std::size_t x = start; x < end; ++x) cells[x] = std::max(cells[x], value);
        }
      }
      sum += std::exchange(steps[next], 0);
      start = end;
    }
  }
  return visited;
}

}  // namespace sightline::detail::lighting
