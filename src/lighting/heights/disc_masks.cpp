#include "lighting/heights/disc_masks.hpp"

namespace sightline::detail::lighting {

namespace {

/// The direction at which a row of `disc_angle` starts.
Vec start_of_row(int row) {
  const double turn = std::min(row, DiscMasks::angles - row) * (4.0 / DiscMasks::angles);
  const double x = 1 - turn;
  return unit({x, (1 - std::abs(x)) * (2 * row > DiscMasks::angles ? -1 : 1)});
}

/// The first column of a row that has any value and direction which could take the point in.
int first_column(Vec point, int angle, int columns) {
  const double most = std::max(dot(start_of_row(angle), point), dot(start_of_row(angle + 1), point)) + 2e-4;
  return std::clamp(static_cast<int>((1 - most) * (columns - 2) / 2 + 1), 1, columns - 1);
}

bool fill_masks(DiscMasks& table) {
  constexpr int small_points = 32;
  std::array<Vec, small_points> small{};
  for (int point = 0; point < small_points; ++point) small[point] = sunflower(point, small_points);
  for (int point = 0; point < disc_points; ++point) table.points[point] = sunflower(point, disc_points);
  for (int angle = 0; angle < DiscMasks::angles; ++angle) {
    DiscMask* const row = &table.masks[static_cast<std::size_t>(angle) * DiscMasks::columns];
    for (int point = 0; point < disc_points; ++point)
      row[first_column(table.points[point], angle, DiscMasks::columns)][point / 64] |= std::uint64_t{1}
                                                                                       << point % 64;
    for (int column = 1; column < DiscMasks::columns; ++column) row[column] = row[column] | row[column - 1];

    std::int32_t* const small_row =
        &table.small_masks[static_cast<std::size_t>(angle) * DiscMasks::small_row];
    for (int point = 0; point < small_points; ++point)
      small_row[first_column(small[point], angle, DiscMasks::small_row)] |=
          static_cast<std::int32_t>(1U << point);
    for (int column = 1; column < DiscMasks::small_row; ++column) small_row[column] |= small_row[column - 1];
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
