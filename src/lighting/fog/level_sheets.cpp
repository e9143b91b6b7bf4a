#include "lighting/fog/level_sheets.hpp"

namespace sightline::detail::lighting {

void add_points_round(Ring piece, LatticeRows& rows) {
  const auto cells_of = [](double low, double high) {
    const int first = std::clamp(static_cast<int>(std::floor(low)), 0, tile_cells - 1);
    return std::pair(first, std::clamp(static_cast<int>(std::ceil(high)), first + 1, tile_cells));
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

float LevelSheet::at(Vec place) const {
  const int x = std::clamp(static_cast<int>(place.x), 0, tile_cells - 1);
  const int y = std::clamp(static_cast<int>(place.y), 0, tile_cells - 1);
  const auto row = [&](int j) { return level(x, j) * (x + 1 - place.x) + level(x + 1, j) * (place.x - x); };
  const double blended = row(y) * (y + 1 - place.y) + row(y + 1) * (place.y - y);
  return static_cast<float>(saturate(blended * explored_gain / 255));
}

bool LevelSheet::is_full() const {
  LatticeRows points{};
  add_points_round(outline, points);
  bool all = true;
  for_each_point(points, [&](int column, int row) { all = all && level(column, row) >= full_level; });
  return all;
}

void SheetCutter::start(const Pieces& unseen, double rounding) {
  unseen_ = &unseen;
  rounding_ = rounding;
}

Ring SheetCutter::well_within(Ring ring, Ring other) {
  within_.clear();
  if (bounds_of(ring).touches(bounds_of(other))) add_within(ring, other, 3 * rounding_, within_);
  return within_.corners;
}

std::vector<LevelSheet> SheetCutter::make_full() {
  for (Pieces* list : {&seen_, &rest_}) list->clear();
  cutter_.start_outside(*unseen_, tile_cells, rounding_);
  const std::array square = corners_of(tile_square);
  cutter_.cut(square, seen_, rest_);
  std::vector<LevelSheet> sheets;
  if (seen_.size() + rest_.size() > most_sheets / 2) {
    sheets.push_back({{square.begin(), square.end()}, std::vector(lattice_points, full_level)});
    keep_round_seen(sheets[0]);
    return sheets;
  }
  for (const Pieces* list : {&seen_, &rest_}) {
    for (std::size_t i = 0; i < list->size(); ++i) {
      const Ring piece = (*list)[i];
      LevelSheet& sheet = sheets.emplace_back(LevelSheet{{piece.begin(), piece.end()}});
      LatticeRows points{};
      if (list == &seen_) add_points_round(piece, points);
      for_each_point(points, [&](int column, int row) { sheet.raise(column, row, full_level); });
    }
  }
  return sheets;
}

void SheetCutter::keep_round_seen(LevelSheet& sheet) {
  if (sheet.levels.empty()) return;
  for (Pieces* list : {&seen_, &rest_}) list->clear();
  cutter_.start_outside(*unseen_, tile_cells, rounding_);
  cutter_.cut(well_within(sheet.outline, sheet.outline), seen_, rest_);
  LatticeRows points{};
  for (std::size_t i = 0; i < seen_.size(); ++i) add_points_round(seen_[i], points);
  const LevelSheet old{{}, std::exchange(sheet.levels, {})};
  for_each_point(points, [&](int column, int row) { sheet.raise(column, row, old.level(column, row)); });
}

void SheetCutter::split(std::vector<LevelSheet>& sheets, std::size_t number, const HalfPlane& line) {
  sheets.push_back(sheets[number]);
  for (const bool is_new : {false, true}) {
    LevelSheet& half = is_new ? sheets.back() : sheets[number];
    const std::size_t count = half.outline.size();
    append_part(half.outline, 0, count, is_new ? line.other() : line, 0);
    half.outline.erase(half.outline.begin(), half.outline.begin() + static_cast<std::ptrdiff_t>(count));
    keep_round_seen(half);
  }
}

void SheetCutter::merge(std::vector<LevelSheet>& sheets, std::span<const LevelSheet> others, bool splits) {
  for (const LevelSheet& other : others) {
    for (std::size_t i = 0; i < sheets.size() && splits; ++i) {
      if (well_within(other.outline, sheets[i].outline).empty()) continue;
      for (Vec last = other.outline.back(); const Vec corner : other.outline) {
        const Vec along = corner - std::exchange(last, corner);
        if (length(along) <= rounding_ || sheets.size() >= most_sheets) continue;
        const HalfPlane line{corner, unit(left_of(along))};
        const Interval depths = line.depths_of(sheets[i].outline);
        if (std::min(-depths.low, depths.high) > 3 * rounding_) split(sheets, i, line);
      }
    }
  }
  for (const LevelSheet& other : others) {
    for (LevelSheet& own : sheets) {
      const Ring both = other.levels.empty() ? Ring() : well_within(other.outline, own.outline);
      LatticeRows points{};
      if (!both.empty()) add_points_round(both, points);
      for_each_point(points, [&](int column, int row) { own.raise(column, row, other.level(column, row)); });
    }
  }
}

}  // namespace sightline::detail::lighting
