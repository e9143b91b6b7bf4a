#include "lighting/faces/face_cache.hpp"

#include "lighting/glow/plan.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

std::size_t FaceCache::find(const Key& key) {
  std::size_t oldest = 0;
  for (std::size_t i = 0; i < squares_.size(); ++i) {
    if (squares_[i].key == key) return i;
    if (squares_[i].last_use < squares_[oldest].last_use) oldest = i;
  }
  // The last few uses may be the other views of a split screen.
  constexpr std::uint64_t recent = 8;
  if (squares_.empty() || squares_[oldest].last_use + recent > uses_) {
    oldest = squares_.size();
    squares_.emplace_back();
  }
  squares_[oldest].key = key;
  squares_[oldest].built = false;
  return oldest;
}

void FaceCache::prepare(const World& world, const Frame& frame, const Bounds& area,
                        const ParallelFor& parallel_for) {
  // A solid that stops no light and no sight, such as a trigger, has no faces.
  std::uint32_t mask = has_glow(world, frame.settings) ? all_layers : 0;
  for (const Light& light : frame.lights) mask |= light.mask;
  for (const VisibilityQuery& viewer : frame.viewers) mask |= viewer.mask;

  ++uses_;
  wanted_.clear();
  const double depth = frame.settings.wall_depth;
  const Bounds limit = around({0, 0}, coordinate_limit);
  const Bounds wide = area.grown(FaceBuilder::reach * depth);
  if (!wide.touches(limit)) return;
  const Vec low = clamp_between(wide.min, limit.min, limit.max);
  const Vec high = clamp_between(wide.max, limit.min, limit.max);
  const double least = std::max({8 * depth, length(area.max - area.min) / 16, 0x1p-20});
  const double side = std::exp2(std::ceil(std::log2(std::min(least, 2.0 * coordinate_limit))));
  const Vec first{std::floor(low.x / side) * side, std::floor(low.y / side) * side};
  for (int row = 0; first.y + row * side <= high.y; ++row) {
    for (int column = 0; first.x + column * side <= high.x; ++column) {
      wanted_.push_back(find({first + Vec{column * side, row * side}, side, depth, mask}));
      squares_[wanted_.back()].last_use = uses_;
    }
  }

  grow(builders_, task_count(parallel_for, wanted_.size()));
  for_each_item(parallel_for, wanted_.size(), [&](std::size_t i, std::size_t task) {
    Square& square = squares_[wanted_[i]];
    const Bounds own{square.key.corner, square.key.corner + Vec{side, side}};
    if (!square.built ||
        world.changed_since(square.revision, own.grown(2 * FaceBuilder::reach * depth).rect())) {
      builders_[task].build(world, own, depth, mask, square.pieces);
    }
    square.built = true;
    square.revision = world.revision();
  });
}

void FaceCache::place_all(const World& world, const Frame& frame, const Canvas& canvas,
                          const ParallelFor& parallel_for, std::vector<PlacedFace>& out) {
  out.clear();
  const double depth = frame.settings.wall_depth;
  if (depth < canvas.pixel / 4) return;  // Too thin to see.
  prepare(world, frame, canvas.world_area(), parallel_for);
  for_each_piece([&](const FacePiece& piece) { place(piece, depth, canvas, out); });
}

}  // namespace sightline::detail::lighting
