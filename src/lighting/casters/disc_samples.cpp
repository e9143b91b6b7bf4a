#include "lighting/casters/disc_samples.hpp"

namespace sightline::detail::lighting {
namespace {

Vec middle_of_row(int row) {
  const double x = 1 - std::min(row, DiscTable::angles - row) * (4.0 / DiscTable::angles);
  return unit({x, (1 - std::abs(x)) * (2 * row > DiscTable::angles ? -1 : 1)});
}

std::uint64_t& word_for(HalfDisc& half, int point) { return point < 64 ? half.low : half.high; }

/// A sunflower's points, each turned by two degrees or so at most so that they and their opposites are evenly
/// spaced in angle. Under a sun overhead, what a tall wall hides is a matter of angle alone.
void fill_spiral(std::array<Vec, DiscTable::points>& spiral) {
  constexpr int count = DiscTable::points;
  const auto half_turns = [](int point) { return point * (3 - std::sqrt(5.0)); };
  for (int i = 0; i < count; ++i) {
    int before = 0;
    for (int other = 0; other < count; ++other)
      before += std::fmod(half_turns(other), 1) < std::fmod(half_turns(i), 1) ? 1 : 0;
    // The whole is turned a little, so that no point lies exactly on the edge of a half plane in the table.
    const double angle = pi * (std::floor(half_turns(i)) + static_cast<double>(before) / count) + 0.1;
    spiral[i] = heading(angle) * std::sqrt((i + 0.5) / count);
  }
}

bool fill_table(DiscTable& table) {
  fill_spiral(table.spiral);

  for (int angle = 0; angle < DiscTable::angles; ++angle) {
    HalfDisc* const row = &table.halves[static_cast<std::size_t>(angle) * DiscTable::columns];
    const Vec direction = middle_of_row(angle);
    for (int point = 0; point < DiscTable::points; ++point) {
      const int first = static_cast<int>((1 - dot(direction, table.spiral[point])) * DiscTable::steps) + 1;
      word_for(row[first], point) |= std::uint64_t{1} << point % 64;
    }
    for (int column = 1; column < DiscTable::columns; ++column)
      row[column] = {row[column].low | row[column - 1].low, row[column].high | row[column - 1].high};
  }
  return true;
}

/// Calls `visit(point of the unit disc, its word, its bit)`.
template <class Visit>
void for_each_disc_point(DiscBits& bits, const Visit& visit) {
  const DiscTable& table = DiscTable::get();
  for (int i = 0; i < 2 * DiscTable::points; ++i) {
    const int half = i / DiscTable::points;
    const int point = i % DiscTable::points;
    visit(table.spiral[point] * (1 - 2 * half), word_for(bits.halves[half], point), 1ULL << point % 64);
  }
}

}  // namespace

const DiscTable& DiscTable::get() {
  static DiscTable table;
  [[maybe_unused]] static const bool filled = fill_table(table);
  return table;
}

bool ShiningDisc::find(const World& world, const LightOrigin& origin, std::vector<Wall>& walls) {
  *this = {};
  if (origin.is_sun || origin.radius == 0) return true;
  const auto hide = [&](const auto& is_hidden) {
    for_each_disc_point(bits_, [&](Vec point, std::uint64_t& word, std::uint64_t bit) {
      if ((word & bit) != 0 && is_hidden(point)) word &= ~bit;
    });
  };
  world.walls_in(around(origin.centre, origin.radius).rect(), walls, {.mask = origin.mask});
  for (const Wall& wall : walls) {
    const Vec a = widen(wall.segment.from) - origin.centre;
    const Vec b = widen(wall.segment.to) - origin.centre;
    const int side = cross_sign(a, b);
    if (within_circle(a, b, origin.radius).empty() || (wall.one_way && side >= 0)) continue;
    const ShapeOptions shape = world.options(wall.shape).value();
    const bool is_level = shape.bottom <= origin.height && origin.height < shape.top;
    if (shape.material != ShapeMaterial::opaque || !is_level || origin.ignore->contains(wall.shape)) continue;
    is_cut_by_raised_ = is_cut_by_raised_ || shape.bottom > 0 || shape.top < unlimited_height;
    if (side != 0) {
      is_whole_ = false;
      hide([&](Vec point) {
        const Vec at = point * origin.radius;
        return perp_dot(a, at) * side >= 0 && perp_dot(at, b) * side >= 0 &&
               perp_dot(a - at, b - at) * side <= 0;
      });
    } else if (wall.solid && holds_origin(a, b)) {
      // From a solid's outline, nothing is seen in the directions that enter it.
      const double step = std::max(origin.radius * 1e-3, length(origin.centre) * 0x1p-19);
      hide([&](Vec point) { return world.covers(wall.shape, narrow(origin.centre + unit(point) * step)); });
    }
  }
  int count = 0;
  for (const auto& [low, high] : bits_.halves) count += std::popcount(low) + std::popcount(high);
  is_whole_ = count < 6 || (is_whole_ && bits_ == whole_disc);
  if (count >= 6) return true;
  bits_ = whole_disc;
  return false;
}

Interval ShiningDisc::span_along(Vec direction) const {
  if (is_whole()) return {-1, 1};
  Interval span{1, -1};
  DiscBits copy = bits_;
  for_each_disc_point(copy, [&](Vec point, const std::uint64_t& word, std::uint64_t bit) {
    if ((word & bit) != 0)
      span = {std::min(span.low, dot(direction, point)), std::max(span.high, dot(direction, point))};
  });
  return span;
}

}  // namespace sightline::detail::lighting
