#include "lighting/direct/spot_block.hpp"

namespace sightline::detail::lighting {

std::size_t SpotBlock::take(std::span<const Spot> spots, double spread, double pixel_size, bool on_grid) {
  const auto size_of = [](Vec v) { return std::max(std::abs(v.x), std::abs(v.y)); };
  const double side = std::min(spread, 1024.0);
  const auto square_of = [&](Vec at) { return Vec{std::floor(at.x / side), std::floor(at.y / side)}; };
  const Vec square = square_of(spots[0].at);
  const Vec origin = on_grid ? (square + Vec{0.5, 0.5}) * side : spots[0].at;
  const int available = static_cast<int>(std::min<std::size_t>(spots.size(), most));
  pixel = pixel_size;
  known_shares = nullptr;
  cells.origin = origin;
  cells.box = {};
  cells.blur = static_cast<float>(pixel * pixel_blur);
  cells.half_sides[0] = cells.half_sides[1] = {0, 0};
  cells.half_diagonal = 0;
  cells.spared = {};
  cells.keeps_flat = cells.lists_roughly = false;
  cells.count = 0;
  cells.lowest = cells.highest = static_cast<float>(spots[0].height);
  int taken = 0;
  int place = -1;
  Vec at{};
  glm::vec2 offset{};
  for (bool goes_on = true; goes_on && taken < available; ++cells.count) {
    Bounds box;
    if (taken > 0 && spots[taken].at == at) box.add(at);
    auto low = static_cast<float>(spots[taken].height);
    float high = low;
    const int first = taken;
    for (const int end = std::min(taken + cell_points, available); taken < end; ++taken) {
      const Spot& spot = spots[taken];
      if (place < 0 || spot.at != at) {
        // Floats must hold a spot's place in the block about as well as they hold its place in the world.
        goes_on = on_grid ? square_of(spot.at) == square
                          : size_of(spot.at - origin) <= std::min(spread, 1024 + size_of(spot.at));
        if (!goes_on) break;
        at = places[++place] = spot.at;
        offset = narrow(at - origin);
        box.add(at);
      }
      x[taken] = offset.x;
      y[taken] = offset.y;
      z[taken] = static_cast<float>(spot.height);
      place_of[taken] = static_cast<std::uint16_t>(place);
      low = std::min(low, z[taken]);
      high = std::max(high, z[taken]);
    }
    if (taken == first) break;
    const Vec middle = box.centre() - origin;
    const double rounding = (size_of(middle) + box.radius()) * 0x1p-19 + 0x1p-30;
    cells.x[cells.count] = static_cast<float>(middle.x);
    cells.y[cells.count] = static_cast<float>(middle.y);
    cells.reach[cells.count] = static_cast<float>(box.radius() + pixel + rounding);
    cells.low[cells.count] = low;
    cells.high[cells.count] = high;
    cells.box.enclose(box.grown(pixel + rounding));
    cells.lowest = std::min(cells.lowest, low);
    cells.highest = std::max(cells.highest, high);
  }
  count = taken;
  place_count = place + 1;
  const auto fill_up = [](float* list, int size) {
    for (int i = size; i % most_lanes != 0; ++i) list[i] = list[size - 1];
  };
  for (float* list : {x, y, z}) fill_up(list, count);
  for (float* list : {cells.x, cells.y, cells.reach, cells.low, cells.high}) fill_up(list, cells.count);
  return count;
}

}  // namespace sightline::detail::lighting
