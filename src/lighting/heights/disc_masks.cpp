#include "lighting/heights/disc_masks.hpp"

namespace sightline::detail::lighting {

namespace {

/// The direction at which a row of `disc_angle` starts.
Vec start_of_row(int row) {
  const double turn = std::min(row, DiscMasks::angles - row) * (4.0 / DiscMasks::angles);
  const double x = 1 - turn;
  return unit({x, (1 - std::abs(x)) * (2 * row > DiscMasks::angles ? -1 : 1)});
}

bool fill_masks(DiscMasks& table) {
  for (int point = 0; point < disc_points; ++point) table.points[point] = sunflower(point, disc_points);
  for (int angle = 0; angle < DiscMasks::angles; ++angle) {
    DiscMask* const row = &table.masks[static_cast<std::size_t>(angle) * DiscMasks::row];
    const Vec first = start_of_row(angle);
    const Vec last = start_of_row(angle + 1);
    for (int point = 0; point < disc_points; ++point) {
      // The point joins in the first column that has any value and direction which could take it in.
      const double most = std::max(dot(first, table.points[point]), dot(last, table.points[point])) + 2e-4;
      const int column = static_cast<int>((1 - most) * (DiscMasks::offsets / 2.0) + 1);
      row[std::clamp(column, 1, DiscMasks::row - 1)][point / 64] |= std::uint64_t{1} << point % 64;
    }
    for (int column = 1; column < DiscMasks::row; ++column) row[column] = row[column] | row[column - 1];
  }
  return true;
}

}  // namespace

const DiscMasks& DiscMasks::get() {
  static DiscMasks table;
  [[maybe_unused]] static const bool filled = fill_masks(table);
  return table;
}

}  // namespace sightline::detail::lighting
