#include "lighting/faces/map_changes.hpp"

#include <bit>

namespace sightline::detail::lighting {

void MapChanges::remember(const FaceMap& map) {
  barriers_ = map.barriers;
  faces_.assign(map.faces.begin(), map.faces.end());
  touch_ = map.touch;
  cell_ = map.cell;
}

template <class Visit>
void MapChanges::for_each_row(const Bounds& box, const Visit& visit) const {
  const auto square = [](double place) { return static_cast<int>(std::min(std::max(place, 0.0), 63.0)); };
  const Vec low = box.min - origin_;
  const Vec high = box.max - origin_;
  const std::uint64_t bits = (~std::uint64_t{0} << square(low.x * scale_.x)) &
                             (~std::uint64_t{0} >> (63 - square(high.x * scale_.x)));
  for (int row = square(low.y * scale_.y); row <= square(high.y * scale_.y); ++row) visit(row, bits);
}

void MapChanges::mark(const Barrier& barrier) {
  for_each_row(between(barrier.from, barrier.to),
               [&](int row, std::uint64_t bits) { changed_[row] |= bits; });
}

bool MapChanges::touch(const Bounds& box) const {
  std::uint64_t found = 0;
  for_each_row(box, [&](int row, std::uint64_t bits) { found |= changed_[row] & bits; });
  return found != 0;
}

void MapChanges::compare(const FaceMap& map) {
  const Bounds& area = map.area;
  origin_ = area.min;
  scale_ = {64 / (area.max.x - area.min.x), 64 / (area.max.y - area.min.y)};
  numbers_.assign(faces_.size(), -1);
  const bool is_comparable = map.touch == touch_ && map.cell == cell_;
  changed_.fill(is_comparable ? 0 : ~std::uint64_t{0});
  if (!is_comparable) return;

  const int bits = static_cast<int>(std::bit_width(barriers_.size())) + 2;
  const auto slot_of = [bits](const Barrier& barrier) {
    std::uint64_t hash = 0;
    for (double value : {barrier.from.x, barrier.from.y, barrier.to.x + barrier.to.y}) {
      const auto word = std::bit_cast<std::uint64_t>(value);
      hash = (hash ^ word ^ word >> 32) * 0x9e3779b97f4a7c15;
    }
    return hash >> (64 - bits);
  };
  // Of those that share a slot, only the last can be matched. The others count as changed, which costs only
  // time.
  table_.assign(std::size_t{1} << bits, 0);
  for (std::uint32_t i = 0; i < barriers_.size(); ++i) table_[slot_of(barriers_[i])] = i + 1;
  matched_.assign(barriers_.size(), 0);
  std::uint32_t next = 0;  // The two lists are in the same order, so this is the likeliest match.
  for (const Barrier& barrier : map.barriers) {
    const auto matches = [&](std::uint32_t number) {
      if (number >= barriers_.size() || matched_[number] != 0) return false;
      const Barrier& old = barriers_[number];
      return old.from == barrier.from && old.to == barrier.to && old.along == barrier.along &&
             old.solid == barrier.solid && (old.face < 0) == (barrier.face < 0) &&
             (old.face < 0 || faces_[old.face] == map.faces[barrier.face]);
    };
    const std::uint32_t found = matches(next) ? next : table_[slot_of(barrier)] - 1;
    if (!matches(found)) {
      mark(barrier);
      continue;
    }
    matched_[found] = 1;
    if (barrier.face >= 0) numbers_[barriers_[found].face] = barrier.face;
    next = found + 1;
  }
  for (std::size_t i = 0; i < barriers_.size(); ++i) {
    if (matched_[i] == 0) mark(barriers_[i]);
  }
}

}  // namespace sightline::detail::lighting
