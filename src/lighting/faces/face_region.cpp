#include "lighting/faces/face_region.hpp"

namespace sightline::detail::lighting {

void FaceRegion::update(const World& world, const FaceMapKey& key, double depth, FaceTools& tools) {
  if (std::exchange(depth_, depth) != depth) {
    pieces_.clear();
    ranges_.assign(ranges_.size(), {});
  }
  // Bodies, glass and mist have no faces, so they may move freely.
  const Revision before = std::exchange(revision_, world.revision());
  if (key == map_ && !world.changed_since(before, key.area.rect(), least_change_at(key.floor))) return;

  const auto number_of = [&](const Face& face) -> std::uint32_t& {
    const Vec sill{face.measured.low + face.cell_start, face.measured.high + face.cell_size};
    return tools.faces.at(hash_of({face.from.x, face.from.y, face.to.x, face.to.y, sill.x, sill.y}));
  };
  tools.faces.clear();
  for (std::uint32_t i = 0; i < map_.faces.size(); ++i) number_of(map_.faces[i]) = i;
  tools.numbers.assign(map_.faces.size(), no_slot);  // The new number of each old face.
  const FaceMapKey old = map_;
  const double old_touch = map_.touch;
  tools.finder.find(world, key, map_);
  ++tools.work.maps_found;
  tools.work.faces_found += map_.faces.size();
  const auto is_as_it_was = [&](const Bounds& box) {
    return old.cell == key.cell && old.mask == key.mask && old.floor == key.floor &&
           old_touch == map_.touch && cropped(box, old.area) == cropped(box, key.area) &&
           !world.changed_since(before, box.rect(), least_change_at(key.floor));
  };

  // The chord that ends a fan lies up to 1.44 depths from its apex, and a spill's apex is within one depth.
  const double reach = 1.5 * depth_ + 256 * map_.touch + 64 * map_.hair;
  old_ranges_.swap(ranges_);
  ranges_.assign(map_.faces.size(), {});
  tools.pieces.assign(pieces_.begin(), pieces_.end());
  pieces_.clear();
  for (std::uint32_t i = 0; i < map_.faces.size(); ++i) {
    const std::uint32_t was = number_of(map_.faces[i]);
    if (was == no_slot) continue;
    tools.numbers[was] = i;
    const auto [first, count] = old_ranges_[was];
    if (first < 0 || !is_as_it_was(box_of(map_.faces[i]).grown(reach))) continue;
    ranges_[i] = {static_cast<int>(pieces_.size()), count};
    pieces_.insert(pieces_.end(), tools.pieces.begin() + first, tools.pieces.begin() + first + count);
  }
  for (Lit& lit : lit_) {
    // Coloured light was worked out for whole groups of faces at once, and its rounding depends on those.
    if (lit.sills.coloured || !is_as_it_was(lit.reach.grown(2 * key.cell))) lit.version = 0;
    for (int& face : lit.sills.faces) {
      if (lit.version != 0) face = static_cast<int>(tools.numbers[face]);
      if (face < 0) lit.version = 0;
    }
  }
}

std::span<const FacePiece> FaceRegion::pieces_of(std::size_t face, FaceTools& tools) {
  auto& [first, count] = ranges_[face];
  if (first < 0) {
    first = static_cast<int>(pieces_.size());
    tools.cutter.cut(map_, map_.faces[face], depth_, pieces_);
    count = static_cast<int>(pieces_.size()) - first;
    tools.work.pieces_cut += count;
  }
  return std::span(pieces_).subspan(first, count);
}

std::span<const FaceRegion::Lit> FaceRegion::light(DirectLight& direct, std::span<const std::size_t> lights,
                                                   const Bounds& shown, const ParallelFor& parallel_for,
                                                   FaceTools& tools) {
  lit_.swap(old_lit_);
  lit_.clear();
  tools.lights.clear();
  for (std::uint32_t i = 0; i < old_lit_.size(); ++i) tools.lights.at(old_lit_[i].id, old_lit_[i].group) = i;
  for (std::size_t light : lights) {
    const bool is_sun = direct.is_sun(light);
    for (std::uint32_t group = 0; group < (is_sun ? map_.groups.size() : 1); ++group) {
      const Bounds reach = direct.is_sun(light) ? map_.groups[group].box : reach_of(direct.lamp(light));
      if (direct.is_sun(light) && !reach.touches(shown)) continue;
      const std::uint32_t old = tools.lights.at(direct.id(light), group);
      Lit kept = old == no_slot ? Lit() : std::exchange(old_lit_[old], {});
      const bool is_good = kept.version == direct.version(light) ||
                           (is_sun && direct.is_as_it_was(light, kept.version, reach.grown(map_.cell)));
      lit_.push_back({light, direct.id(light), group, is_good ? 1U : 0, reach, std::move(kept.sills)});
    }
  }
  // Those that are new take over the memory of those that have gone.
  std::erase_if(old_lit_, [](const Lit& old) { return old.sills.values.empty(); });
  stale_.clear();
  for (Lit& lit : lit_) {
    if (std::exchange(lit.version, direct.version(lit.light)) != 0) continue;
    stale_.push_back(&lit);
    ++(direct.is_sun(lit.light) ? tools.work.groups_sunlit : tools.work.lights_traced);
    if (!lit.sills.values.empty() || old_lit_.empty()) continue;
    lit.sills = std::move(old_lit_.back().sills);
    old_lit_.pop_back();
  }
  old_lit_.clear();
  direct.for_each(parallel_for, stale_.size(), [&](std::size_t i, LightScratch& scratch) {
    light_sills(direct, stale_[i]->light, map_, stale_[i]->group, scratch, stale_[i]->sills);
  });
  return lit_;
}

std::size_t FaceRegion::bytes() const {
  // A barrier has about as much again in the grid.
  std::size_t total = map_.faces.capacity() * sizeof(Face) + map_.barriers.capacity() * 2 * sizeof(Barrier) +
                      pieces_.capacity() * sizeof(FacePiece);
  for (const Lit& lit : lit_) total += sizeof lit + lit.sills.values.capacity() * sizeof(float);
  return total;
}

}  // namespace sightline::detail::lighting
