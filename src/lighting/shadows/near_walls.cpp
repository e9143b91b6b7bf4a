#include "lighting/shadows/near_walls.hpp"

#include <bit>
#include <utility>

#define SIGHTLINE_KERNELS "lighting/shadows/near_walls_kernel.inl"
#include "lighting/math/compile_kernels.inl"

namespace sightline::detail::lighting {

void NearWalls::reset(std::span<const Wall> walls, Vec eye, double radius, double range) {
  entries_.clear();
  const auto start = [&](Vec end) { return dot(end, end) > range * range ? Corner::done : Corner::waiting; };
  const Bounds disc = around({0, 0}, radius);
  for (const Wall& wall : walls) {
    const Vec a = widen(wall.segment.from) - eye;
    const Vec b = widen(wall.segment.to) - eye;
    // A one-way wall blocks all of the lamp or none of it, as it does the centre.
    if (wall.one_way && cross_sign(a, b) >= 0) continue;
    if (start(a) == Corner::done && start(b) == Corner::done && within_circle(a, b, range).empty()) continue;
    Bounds box{a, a};
    box.add(b);
    entries_.push_back(
        {{a, b}, {start(a), start(b)}, box.touches(disc) && !within_circle(a, b, radius).empty()});
  }
  drop_smooth_corners(radius);

  blocks_.resize((entries_.size() + cull_block - 1) / cull_block);
  coordinates_.resize(blocks_.size() * cull_block * 4);
  slack_ = 0;
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    Bounds bounds;
    float* column = &coordinates_[block * cull_block * 4];
    for (std::size_t i = block * cull_block; i < std::min(entries_.size(), (block + 1) * cull_block); ++i) {
      for (int end = 0; end < 2; ++end) {
        const Vec point = entries_[i].ends[end];
        bounds.add(point);
        column[cull_block * 2 * end] = static_cast<float>(point.x);
        column[cull_block * (2 * end + 1)] = static_cast<float>(point.y);
      }
      ++column;
    }
    blocks_[block] = {mix(bounds.min, bounds.max, 0.5), length(bounds.max - bounds.min) / 2};
    slack_ = std::max(slack_, 2e-6 * (length(blocks_[block].centre) + blocks_[block].radius));
  }
}

/// Where one wall leads on to the next and all of the disc is on one side of both, every ray from the disc
/// passes between them, so the corner casts no penumbra.
void NearWalls::drop_smooth_corners(double radius) {
  const auto side_of_disc = [&](const Entry& wall) {
    const Vec along = wall.ends[1] - wall.ends[0];
    const double offset = perp_dot(wall.ends[0], along);
    return sign_of(offset) * static_cast<int>(offset * offset > radius * radius * dot(along, along));
  };
  for (std::size_t i = 0, chain_start = 0; i < entries_.size(); ++i) {
    Entry& wall = entries_[i];
    const bool goes_on = i + 1 < entries_.size() && entries_[i + 1].ends[0] == wall.ends[1];
    Entry& next = entries_[goes_on ? i + 1 : std::exchange(chain_start, i + 1)];
    if (next.ends[0] == wall.ends[1] && side_of_disc(wall) * side_of_disc(next) > 0) {
      wall.corners[1] = next.corners[0] = Corner::done;
    }
  }
}

void NearWalls::cull(const Sector& sector, double behind, std::vector<std::uint32_t>& out) const {
  const Vec normals[3] = {left_of(sector.first), left_of(sector.second), unit(sector.direction(0.5))};
  CullPlanes planes{};
  for (int i = 0; i < 3; ++i) {
    planes.planes[i] = {static_cast<float>(normals[i].x), static_cast<float>(normals[i].y),
                        static_cast<float>((i == 2 ? behind : 0) - dot(normals[i], sector.corner))};
  }
  planes.slack = static_cast<float>(slack_);

  out.clear();
  const auto kernel = SIGHTLINE_FASTEST(cull);
  const std::size_t count = entries_.size();
  for (std::size_t block = 0; block < blocks_.size(); ++block) {
    const Vec centre = blocks_[block].centre - sector.corner;
    const double radius = blocks_[block].radius + slack_;
    const double first = dot(normals[0], centre);
    const double second = dot(normals[1], centre);
    if (std::min(first, second) > radius || std::max(first, second) < -radius) continue;
    for (std::uint32_t kept = kernel(&coordinates_[block * cull_block * 4], planes); kept != 0;
         kept &= kept - 1) {
      const std::size_t wall = block * cull_block + std::countr_zero(kept);
      if (wall < count) out.push_back(static_cast<std::uint32_t>(wall));
    }
  }
}

}  // namespace sightline::detail::lighting
