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
  current_ = false;
  for (auto& [key, tile] : tiles_) {
    const Bounds box = tile.shape.box();
    const Bounds reach =
        box.grown(detail_.reach() + 12 * std::max(plan_.clearance_at(box.min), plan_.clearance_at(box.max)));
    if (std::any_of(changed.begin(), changed.end(), [&](const Bounds& area) { return area.touches(reach); }))
      tile.built = false;
  }
}

bool FloorMesh::find_tiles(const World& world, const RightTriangle& triangle) {
  const std::size_t node = nodes_.size();
  nodes_.emplace_back();
  if (!triangle.box().touches(area_)) return true;
  const double size = triangle.size();
  const double longest = detail_.longest;
  const auto has_wall_within = [&](double reach) {
    return nearby_.any_within(world, triangle.middle(), reach, 3 * longest);
  };
  // Within a tile that is this near a wall, every triangle longer than the longest is sure to be halved.
  const bool close = size <= longest || (size <= floor_tile_size * longest &&
                                         has_wall_within(detail_.far_grading * longest - size / 2));
  if (!close && has_wall_within(detail_.far_grading * size)) {
    const auto [first, second] = triangle.halves();
    if (!find_tiles(world, first)) return false;
    nodes_[node].second_half = static_cast<std::uint32_t>(nodes_.size());
    return find_tiles(world, second);
  }
  Tile& tile = tiles_[{triangle.apex.x, triangle.apex.y, triangle.first.x, triangle.first.y}];
  tile.built = tile.built && tile.remote != close;
  tile.remote = !close;
  tile.shape = triangle;
  tile.last_use = uses_;
  nodes_[node].tile = &tile;
  wanted_.push_back(&tile);
  return wanted_.size() <= most_floor_tiles;
}

/// Goes down from the root for as long as only one half touches the area.
void FloorMesh::find_top() {
  for (top_node_ = 0; nodes_[top_node_].second_half != 0;) {
    const auto [first, second] = top_.halves();
    const bool in_first = first.box().touches(area_);
    if (in_first && second.box().touches(area_)) return;
    top_ = in_first ? first : second;
    top_node_ = in_first ? top_node_ + 1 : nodes_[top_node_].second_half;
  }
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

bool FloorMesh::cover(const World& world, const Bounds& area, const Bounds& region,
                      const ParallelFor& parallel_for) {
  const Bounds snapped = snapped_out(area, plan_.spacing);
  if (current_ && snapped == area_) return true;
  area_ = snapped;
  ++uses_;
  nodes_.clear();
  wanted_.clear();
  stale_.clear();
  shown_.clear();
  blends_.clear();
  probes_shown_.clear();
  top_ = root_triangle(plan_);
  nearby_.forget();
  // A wall near the view answers for the great triangles round it, whose own searches would meet the whole
  // world.
  nearby_.any_within(world, area_.centre(), top_.size(), 3 * detail_.longest);
  current_ = find_tiles(world, top_);
  find_top();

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
    builders_[task].build(world, plan_, detail_, tile.shape, tile.remote, tile.triangles);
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

const ProbeBlend& FloorMesh::blend_at(std::size_t question, Vec point) {
  const bool asked = question < blends_.size();
  if (!asked) blends_.resize(question + 1);
  ProbeBlend& blend = blends_[question];
  if (asked && blend.point == point) return blend;
  blend = {.point = point};
  const FloorTriangle* triangle = triangle_at(point);
  if (triangle == nullptr) return blend;
  std::array<double, 3> areas{};
  for (int i = 0; i < 3; ++i)
    areas[i] = perp_dot(triangle->corners[(i + 1) % 3] - point, triangle->corners[(i + 2) % 3] - point);
  const double total = areas[0] + areas[1] + areas[2];
  blend.on_floor = total > 1e-30;
  blend.probes = triangle->probes;
  for (int i = 0; i < 3 && blend.on_floor; ++i) blend.shares[i] = static_cast<float>(areas[i] / total);
  return blend;
}

const FloorTriangle* FloorMesh::triangle_at(Vec point) const {
  if (!current_ || !area_.touches({point, point})) return nullptr;
  RightTriangle shape = top_;
  std::uint32_t node = top_node_;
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
