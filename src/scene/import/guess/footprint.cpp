#include "scene/import/guess/footprint.hpp"

#include <algorithm>
#include <glm/common.hpp>

namespace sightline::detail {
namespace {

double part_of(std::size_t part, std::size_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

Footprint::Footprint(glm::dvec2 corner, glm::dvec2 size) : corner_(corner) {
  if (!(size.x >= 1 && size.y >= 1 && size.x + size.y < 1e12)) return;
  cells_ = size;
  block_ = glm::ceil(size / static_cast<double>(side));
  size_ = glm::ceil(size / block_);
}

void Footprint::add_point(glm::dvec2 cell) {
  const glm::dvec2 at = (cell - corner_) / block_;
  if (!(at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y)) return;
  rows_.resize(size_.y);
  rows_[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)] = true;
}

void Footprint::add_box(glm::dvec2 low, glm::dvec2 high) {
  low = glm::floor((low - corner_) / block_);
  high = glm::max(glm::ceil((high - corner_) / block_), low + 1.0);
  if (!(low.x < size_.x && low.y < size_.y && high.x > 0 && high.y > 0) || size_.x == 0) return;
  const glm::ivec2 first(glm::max(low, 0.0));
  const glm::ivec2 end(glm::min(high, glm::dvec2(size_)));
  const Row run = ~Row() >> (side - (end.x - first.x)) << first.x;
  rows_.resize(size_.y);
  for (int y = first.y; y < end.y; ++y) rows_[y] |= run;
}

void Footprint::add(const Footprint& other) {
  if (rows_.empty()) {
    *this = other;
    return;
  }
  for (std::size_t y = 0; y < other.rows_.size(); ++y) rows_[y] |= other.rows_[y];
}

bool Footprint::is_on_rim(glm::dvec2 cell) const {
  const glm::dvec2 at = cell - corner_;
  return cells_.x > 0 && (at.x < 1 || at.y < 1 || at.x >= cells_.x - 1 || at.y >= cells_.y - 1);
}

std::size_t Footprint::count() const {
  std::size_t bits = 0;
  for (const Row& row : rows_) bits += row.count();
  return bits;
}

double Footprint::fill() const { return part_of(count(), static_cast<std::size_t>(size_.x) * size_.y); }

double Footprint::share_in(const Footprint& other) const {
  std::size_t shared = 0;
  for (std::size_t y = 0; y < std::min(rows_.size(), other.rows_.size()); ++y)
    shared += (rows_[y] & other.rows_[y]).count();
  return part_of(shared, count());
}

double Footprint::share_below() const {
  std::size_t below = 0;
  for (std::size_t y = rows_.size() / 2; y < rows_.size(); ++y) below += rows_[y].count();
  return part_of(below, count());
}

double Footprint::share_in_runs() const {
  std::vector<Row> runs(rows_.size());
  for (std::size_t y = 0; y < rows_.size(); ++y) {
    const Row middles = rows_[y] & rows_[y] << 1 & rows_[y] >> 1;
    runs[y] |= middles | middles << 1 | middles >> 1;
    if (y < 2) continue;
    const Row columns = rows_[y - 2] & rows_[y - 1] & rows_[y];
    for (std::size_t row = y - 2; row <= y; ++row) runs[row] |= columns;
  }
  std::size_t bits = 0;
  for (const Row& row : runs) bits += row.count();
  return part_of(bits, count());
}

double Footprint::share_in_blocks() const {
  std::size_t bits = 0;
  Row from_above;
  for (std::size_t y = 0; y < rows_.size(); ++y) {
    const Row both = y + 1 < rows_.size() ? rows_[y] & rows_[y + 1] : Row();
    const Row corners = both & both >> 1;
    const Row blocks = corners | corners << 1;
    bits += (blocks | from_above).count();
    from_above = blocks;
  }
  return part_of(bits, count());
}

double Footprint::share_of_rim() const {
  if (rows_.empty()) return 0;
  std::size_t bits = rows_.front().count() + rows_.back().count();
  for (const Row& row : rows_) bits += (row[0] ? 1 : 0) + (row[size_.x - 1] ? 1 : 0);
  return part_of(bits, 2 * static_cast<std::size_t>(size_.x + size_.y));
}

}  // namespace sightline::detail
