#include "visibility/world/tile_grid.hpp"

#include <algorithm>

namespace sightline::detail {

TileGrid::TileGrid(const Grid& layout, std::span<const std::uint8_t> tiles)
    : layout_(layout), tiles_(tiles.begin(), tiles.end()), lines_(layout.width + layout.height + 2) {
  tiles_.resize(static_cast<std::size_t>(layout.width) * layout.height);
}

glm::vec2 TileGrid::corner(glm::ivec2 cell) const {
  const Vec size = widen(layout_.cell_size);
  return snap(Vec{cell.x * size.x, cell.y * size.y});
}

Rect TileGrid::box(glm::ivec2 low, glm::ivec2 high, const Placement& placement) const {
  return enclose({placement(corner(low)), placement(corner(high))},
                 {placement(corner({low.x, high.y})), placement(corner({high.x, low.y}))});
}

glm::ivec2 TileGrid::cell_along(std::uint32_t number, double share) const {
  const int side = static_cast<int>(number % 4);
  const glm::ivec2 first(static_cast<int>(number / 4) % layout_.width,
                         static_cast<int>(number / 4) / layout_.width);
  const bool along_y = side % 2 == 1;
  const int step = side == 1 || side == 2 ? 1 : 0;
  const GridLine line{along_y, (along_y ? first.x : first.y) + step};
  const Run& run = lines_[slot(line)][run_after(line, along_y ? first.y : first.x)];
  const int along = run.from + static_cast<int>(share * (run.to - run.from));
  return line.cell(std::clamp<int>(along, run.from, run.to - 1), -step);
}

std::size_t TileGrid::run_after(GridLine line, int along) const {
  const std::vector<Run>& runs = lines_[slot(line)];
  return std::partition_point(runs.begin(), runs.end(), [along](const Run& run) { return run.to <= along; }) -
         runs.begin();
}

/// Calls `visit(line, from, to)` for every run. It goes row by row, in both directions at once.
template <class Visit>
void TileGrid::scan(Visit&& visit) const {
  struct Open {
    int from = 0;
    int facing = 0;
  };
  const auto advance = [&](Open& run, GridLine line, int along) {
    const int now = facing(line, along);
    if (now == run.facing) return;
    if (run.facing != 0) visit(line, run.from, along);
    run = {along, now};
  };
  std::vector<Open> columns(layout_.width + 1);
  for (int y = 0; y <= layout_.height; ++y) {
    Open row;
    for (int x = 0; x <= layout_.width; ++x) {
      advance(row, {false, y}, x);
      advance(columns[x], {true, x}, y);
    }
  }
}

std::size_t TileGrid::count_runs() const {
  std::size_t count = 0;
  scan([&](GridLine, int, int) { ++count; });
  return count;
}

TileGrid::Run TileGrid::make_run(GridLine line, int from, int to, const Target& target) const {
  const bool solid_after = facing(line, from) > 0;
  const int side = line.along_y ? (solid_after ? 3 : 1) : (solid_after ? 0 : 2);
  WallRecord like = target.like;
  like.number = static_cast<std::uint32_t>(4 * offset(line.cell(from, solid_after ? 0 : -1)) + side);
  target.log.mix(like.number | static_cast<std::uint64_t>(to) << 32);
  const Segment local{corner(line.cell(from)), corner(line.cell(to))};
  return {static_cast<std::uint16_t>(from), static_cast<std::uint16_t>(to),
          target.store.make_chunk({&local, 1}, like, target.placement)};
}

void TileGrid::make_walls(const Target& target) {
  std::vector<std::uint32_t> chunks;
  scan([&](GridLine line, int from, int to) {
    chunks.push_back(lines_[slot(line)].emplace_back(make_run(line, from, to, target)).chunk);
  });
  target.store.publish(chunks);
}

void TileGrid::toggle(glm::ivec2 cell, const Target& target) {
  tiles_[offset(cell)] = is_solid(cell) ? 0 : 1;
  for (const int step : {0, 1}) {
    mend({false, cell.y + step}, cell.x, target);
    mend({true, cell.x + step}, cell.y, target);
  }
  target.log.record(target.like.shape, box(cell, {cell.x + 1, cell.y + 1}, target.placement), target.kind);
}

/// One cell's length of a line has just left the outline, which splits a run, or joined it.
void TileGrid::mend(GridLine line, int along, const Target& target) {
  std::vector<Run>& runs = lines_[slot(line)];
  const auto take = [&](int at) {
    const auto found = runs.begin() + static_cast<std::ptrdiff_t>(run_after(line, at));
    const Run run = *found;
    target.log.record(target.like.shape, target.store.box(run.chunk), target.kind);
    target.store.remove(run.chunk);
    runs.erase(found);
    return run;
  };
  const auto put = [&](int from, int to) {
    if (from == to) return;
    const Run run = make_run(line, from, to, target);
    target.store.publish({&run.chunk, 1});
    target.log.record(target.like.shape, target.store.box(run.chunk), target.kind);
    runs.insert(runs.begin() + static_cast<std::ptrdiff_t>(run_after(line, from)), run);
  };

  const int now = facing(line, along);
  if (now == 0) {
    const Run split = take(along);
    put(split.from, along);
    put(along + 1, split.to);
  } else {
    const int from = facing(line, along - 1) == now ? take(along - 1).from : along;
    const int to = facing(line, along + 1) == now ? take(along + 1).to : along + 1;
    put(from, to);
  }
}

}  // namespace sightline::detail
