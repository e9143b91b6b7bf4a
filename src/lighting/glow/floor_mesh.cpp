#include "lighting/glow/floor_mesh.hpp"

#include <atomic>
#include <bit>

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

/// The long side of a tile among walls, over that of the longest triangle.
constexpr double floor_tile_size = 3;

std::uint64_t bits_of_eye(glm::vec2 eye) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(eye.x)} << 32 | std::bit_cast<std::uint32_t>(eye.y);
}

/// A triangle round the whole world. Its grid is shifted off the round numbers where walls tend to lie.
RightTriangle root_triangle(const GlowPlan& plan) {
  const double step = std::exp2(std::floor(std::log2(plan.spacing)));
  const Vec apex = Vec{-0x1p26, -0x1p26} + Vec{23.0 / 64, 11.0 / 64} * step;
  return {apex, apex + Vec{0x1p28, 0}, apex + Vec{0, 0x1p28}};
}

}  // namespace

void FloorMesh::forget_tiles(std::span<const Bounds> changed) {
  if (changed.empty()) return;
  for (auto& [key, tile] : tiles_) {
    const Bounds box = tile.shape.box();
    const Bounds reach =
        box.grown(detail_.reach() + 12 * std::max(plan_.clearance_at(box.min), plan_.clearance_at(box.max)));
    if (std::none_of(changed.begin(), changed.end(), [&](const Bounds& area) { return area.touches(reach); }))
      continue;
    tile.built = false;
    current_ = false;
  }
}

bool FloorMesh::find_tiles(const RightTriangle& triangle) {
  const std::size_t node = nodes_.size();
  nodes_.emplace_back();
  if (!triangle.box().touches(area_)) return true;
  if (detail_.halves(triangle, walled_, floor_tile_size * detail_.longest)) {
    const auto [first, second] = triangle.halves();
    if (!find_tiles(first)) return false;
    nodes_[node].second_half = static_cast<std::uint32_t>(nodes_.size());
    return find_tiles(second);
  }
  Tile& tile = tiles_[{triangle.apex.x, triangle.apex.y, triangle.first.x, triangle.first.y}];
  tile.shape = triangle;
  tile.last_use = uses_;
  nodes_[node].tile = &tile;
  wanted_.push_back(&tile);
  // Among walls, a tile of open floor has 16 triangles at least.
  return wanted_.size() <= most_glow_triangles / 16;
}

void FloorMesh::name_probes(Tile& tile) {
  for (FloorTriangle& triangle : tile.triangles) {
    for (int i = 0; i < 3; ++i) {
      const auto [entry, is_new] = probe_at_.try_emplace(bits_of_eye(triangle.eyes[i]), 0);
      if (is_new) {
        if (free_probes_.empty()) {
          free_probes_.push_back(static_cast<std::uint32_t>(probes_.size()));
          probes_.emplace_back();
          probe_users_.push_back(0);
        }
        entry->second = free_probes_.back();
        free_probes_.pop_back();
        probes_[entry->second].eye = triangle.eyes[i];
      }
      triangle.probes[i] = entry->second;
      ++probe_users_[entry->second];
    }
  }
}

void FloorMesh::release_probes(const Tile& tile) {
  for (const FloorTriangle& triangle : tile.triangles) {
    for (std::uint32_t probe : triangle.probes) {
      if (--probe_users_[probe] == 0) released_.push_back(probe);
    }
  }
}

void FloorMesh::list_shown() {
  is_shown_.assign(probes_.size(), 0);
  for (const Tile* tile : wanted_) {
    const bool whole = box_holds(area_, tile->shape.box());
    for (const FloorTriangle& triangle : tile->triangles) {
      if (!whole) {
        Bounds box;
        for (Vec corner : triangle.corners) box.add(corner);
        if (!box.touches(area_)) continue;
      }
      shown_.push_back(&triangle);
      for (std::uint32_t probe : triangle.probes) is_shown_[probe] = 1;
    }
  }
  for (std::uint32_t probe = 0; probe < probes_.size(); ++probe) {
    if (is_shown_[probe] != 0) probes_shown_.push_back(probe);
  }
}

bool FloorMesh::cover(const World& world, const Bounds& walled, const Bounds& area, const Bounds& region,
                      const ParallelFor& parallel_for) {
  const Bounds snapped = snapped_out(area, plan_.spacing);
  if (walled != walled_) {
    for (auto& [key, tile] : tiles_) tile.built = false;
  } else if (current_ && snapped == area_) {
    return true;
  }
  walled_ = walled;
  area_ = snapped;
  ++uses_;
  nodes_.clear();
  wanted_.clear();
  stale_.clear();
  shown_.clear();
  probes_shown_.clear();
  root_ = root_triangle(plan_);
  current_ = find_tiles(root_);

  std::atomic<std::size_t> count = 0;
  for (Tile* tile : wanted_) {
    if (tile->built) count += tile->triangles.size();
    if (tile->built || !current_) continue;
    release_probes(*tile);
    tile->triangles.clear();
    stale_.push_back(tile);
  }
  grow(builders_, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    if (count > most_glow_triangles) return;
    Tile& tile = *stale_[i];
    builders_[task].build(world, plan_, detail_, walled, tile.shape, tile.triangles);
    tile.built = true;
    count += tile.triangles.size();
  });
  for (Tile* tile : stale_) name_probes(*tile);
  current_ = current_ && count <= most_glow_triangles;

  const bool crowded = tiles_.size() > wanted_.size() + most_spare_floor_tiles;
  for (auto entry = tiles_.begin(); entry != tiles_.end();) {
    const Tile& tile = entry->second;
    const bool dropped = tile.last_use != uses_ && (crowded || !tile.shape.box().touches(region));
    if (dropped) release_probes(tile);
    entry = dropped ? tiles_.erase(entry) : std::next(entry);
  }
  for (std::uint32_t probe : released_) {
    // A probe may be listed twice, or have been taken up again.
    if (probe_users_[probe] > 0 || probe_at_.erase(bits_of_eye(probes_[probe].eye)) == 0) continue;
    probes_[probe].state = Outlook::State::unknown;
    free_probes_.push_back(probe);
  }
  released_.clear();
  if (current_) list_shown();
  return current_;
}

const FloorTriangle* FloorMesh::triangle_at(Vec point) const {
  if (!current_ || !area_.touches({point, point})) return nullptr;
  RightTriangle shape = root_;
  std::uint32_t node = 0;
  while (nodes_[node].second_half != 0) {
    const bool second = perp_dot(shape.middle() - shape.apex, point - shape.apex) > 0;
    shape = shape.halves()[second ? 1 : 0];
    node = second ? nodes_[node].second_half : node + 1;
  }
  if (nodes_[node].tile == nullptr) return nullptr;
  for (const FloorTriangle& triangle : nodes_[node].tile->triangles) {
    const Vec a = triangle.corners[0] - point;
    const Vec b = triangle.corners[1] - point;
    const Vec c = triangle.corners[2] - point;
    if (std::min({perp_dot(a, b), perp_dot(b, c), perp_dot(c, a)}) >= 0) return &triangle;
  }
  return nullptr;
}

}  // namespace sightline::detail::lighting
