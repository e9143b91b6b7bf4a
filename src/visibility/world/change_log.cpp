#include "visibility/world/change_log.hpp"

#include <algorithm>
#include <utility>

#include "geometry/assert.hpp"
#include "geometry/vec.hpp"

namespace sightline::detail {

namespace {

// Grid g takes the boxes that are smaller than 2^(2g - 10), and its cells are 8 times that size. A box is
// filed under the cell of its low corner.

double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

double largest_in_grid(int grid) { return power_of_two(2 * grid - 10); }

int grid_for(const Rect& box) {
  const Vec size = widen(box.max) - widen(box.min);
  const int exponent =
      static_cast<int>(std::bit_cast<std::uint64_t>(std::max({size.x, size.y, 0x1p-12})) >> 52) - 1023;
  return (exponent + 12) / 2;
}

/// Counted from the lowest coordinate, so that truncating rounds down.
std::int64_t cell_in_grid(int grid, double coordinate) {
  const double within = std::clamp<double>(coordinate, -coordinate_limit, coordinate_limit);
  return static_cast<std::int64_t>((within + coordinate_limit) * power_of_two(7 - 2 * grid));
}

}  // namespace

void ChangeLog::allow_for(std::size_t shapes) {
  memory_ = std::clamp(8 * shapes + 1, least_memory, most_memory);
}

void ChangeLog::record(ShapeId shape, const Rect& box, ChangeKind kind) {
  mix(box.min);
  mix(box.max);
  if (now_.count - forgotten_ == ring_.size()) {
    if (ring_.size() < memory_) {
      grow();
    } else {
      ++forgotten_;
    }
  }
  file(++now_.count, {.box = box,
                      .shape = shape,
                      .fingerprint = now_.fingerprint,
                      .kind = static_cast<std::uint32_t>(kind) & 3});
}

void ChangeLog::file(std::uint64_t number, Entry change) {
  const int grid = grid_for(change.box);
  SIGHTLINE_ASSERT(grid >= 0 && grid < grid_count);
  const auto push = [number](std::uint64_t& newest) {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(number - std::exchange(newest, number), most_memory));
  };
  change.back_in_bucket = push(buckets_[bucket_of(grid, change.box)]);
  change.back_in_grid = push(newest_in_grid_[grid]);
  ring_[number & (ring_.size() - 1)] = change;
}

void ChangeLog::grow() {
  const std::vector<Entry> old =
      std::exchange(ring_, std::vector<Entry>(std::max<std::size_t>(2 * ring_.size(), 16)));
  buckets_.assign(ring_.size() / 4, 0);
  newest_in_grid_.fill(0);
  for (std::uint64_t number = forgotten_ + 1; number <= now_.count; ++number)
    file(number, old[number & (old.size() - 1)]);
}

std::size_t ChangeLog::bucket_of(int grid, std::int64_t x, std::int64_t y) const {
  const std::uint64_t row = (static_cast<std::uint64_t>(y) * grid_count + grid) * 0x9e3779b97f4a7c15;
  // Neighbours in a row get neighbouring buckets, which share a cache line.
  return static_cast<std::size_t>(((row >> 32) + static_cast<std::uint64_t>(x)) & (buckets_.size() - 1));
}

std::size_t ChangeLog::bucket_of(int grid, const Rect& box) const {
  return bucket_of(grid, cell_in_grid(grid, box.min.x), cell_in_grid(grid, box.min.y));
}

bool ChangeLog::knows(Moment moment) const {
  if (moment.count == 0) return forgotten_ == 0;
  return moment.count > forgotten_ && moment.count <= now_.count &&
         entry(moment.count).fingerprint == moment.fingerprint;
}

bool ChangeLog::search_grid(int grid, std::uint64_t since, const Rect& area, ChangeKind least,
                            std::size_t& steps) const {
  const auto counts = [&](const Entry& change) {
    return touches(change.box, area) && change.kind >= static_cast<std::uint32_t>(least);
  };
  const std::int64_t left = cell_in_grid(grid, area.min.x - largest_in_grid(grid));
  const std::int64_t low = cell_in_grid(grid, area.min.y - largest_in_grid(grid));
  const std::int64_t right = cell_in_grid(grid, area.max.x);
  const std::int64_t high = cell_in_grid(grid, area.max.y);

  // If the grid has had fewer changes than the area has cells, going through the changes is quicker.
  double cells = static_cast<double>(right - left + 1) * static_cast<double>(high - low + 1);
  std::uint64_t number = newest_in_grid_[grid];
  for (; number > since && cells > 0; number -= entry(number).back_in_grid, --cells, ++steps) {
    if (counts(entry(number))) return true;
  }
  if (number <= since) return false;

  for (std::int64_t y = low; y <= high; ++y) {
    for (std::int64_t x = left; x <= right; ++x, ++steps) {
      for (number = buckets_[bucket_of(grid, x, y)]; number > since;
           number -= entry(number).back_in_bucket, ++steps) {
        if (counts(entry(number))) return true;
      }
    }
  }
  return false;
}

ChangeLog::Finding ChangeLog::changed_since(Moment moment, const Rect& area, ChangeKind least) const {
  Finding finding{.changed = !knows(moment)};
  if (moment.count == now_.count) return finding;
  for (int grid = grid_count - 1; grid >= 0 && !finding.changed; --grid) {
    finding.changed =
        newest_in_grid_[grid] > moment.count && search_grid(grid, moment.count, area, least, finding.steps);
  }
  return finding;
}

bool ChangeLog::changes_since(Moment moment, std::vector<WorldChange>& out) const {
  out.clear();
  if (!knows(moment)) return false;
  for (std::uint64_t number = moment.count + 1; number <= now_.count; ++number) {
    const auto kind = static_cast<ChangeKind>(entry(number).kind);
    out.push_back({entry(number).box, kind == ChangeKind::structural, entry(number).shape, kind});
  }
  return true;
}

void ChangeLog::validate() const {
  SIGHTLINE_ASSERT(now_.count - forgotten_ <= ring_.size() && ring_.size() <= most_memory);
  std::uint64_t in_buckets = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    for (std::uint64_t number = buckets_[bucket]; number > forgotten_;
         number -= entry(number).back_in_bucket) {
      SIGHTLINE_ASSERT(bucket_of(grid_for(entry(number).box), entry(number).box) == bucket);
      ++in_buckets;
    }
  }
  std::uint64_t in_grids = 0;
  for (int grid = 0; grid < grid_count; ++grid) {
    for (std::uint64_t number = newest_in_grid_[grid]; number > forgotten_;
         number -= entry(number).back_in_grid) {
      const Rect& box = entry(number).box;
      const Vec size = widen(box.max) - widen(box.min);
      SIGHTLINE_ASSERT(grid_for(box) == grid && std::max(size.x, size.y) < largest_in_grid(grid));
      ++in_grids;
    }
  }
  SIGHTLINE_ASSERT(in_buckets == now_.count - forgotten_ && in_grids == in_buckets);
}

}  // namespace sightline::detail
