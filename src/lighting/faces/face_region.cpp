#include "lighting/faces/face_region.hpp"

#include "geometry/assert.hpp"
#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

template <class AnyLight>
AnyLight whitened(AnyLight light) {
  light.color = Color(1);
  light.intensity = 1;
  return light;
}

}  // namespace

/// Bodies, glass and floating shapes have no faces, so they may move freely.
bool FaceRegion::is_stale(const World& world, FaceTools& tools) const {
  const Rect area = key_.area.rect();
  if (revision_ == world.revision() || !world.changed_since(revision_, area)) return false;
  if (!world.changes_since(revision_, tools.changes)) return true;
  return std::any_of(tools.changes.begin(), tools.changes.end(), [&](const WorldChange& change) {
    return change.structural && touches(change.area, area);
  });
}

void FaceRegion::update(const World& world, const FaceMapKey& key, double depth, FaceTools& tools) {
  const bool same_place = is_for(key, depth);
  const bool stale = !same_place || is_stale(world, tools);
  key_ = key;
  depth_ = depth;
  revision_ = world.revision();
  if (!stale) return;
  tools.old_faces.assign(map_.faces.begin(), map_.faces.end());
  tools.finder.find(world, key, map_);
  ++tools.work.maps_found;
  tools.work.faces_found += map_.faces.size();
  pieces_.clear();
  piece_ranges_.assign(map_.faces.size(), {-1, -1});
  for (Kept& sun : suns_) sun.good = false;
  for (const auto& lamp : lamps_) {
    lamp->good = lamp->good && same_place &&
                 !world.changed_since(lamp->revision, reach_of(lamp->lamp).grown(2 * key.cell).rect());
    if (lamp->good) renumber(*lamp, tools.old_faces);
  }
}

/// A lamp that was far from every edit lights the same faces as before, unless one of them has been cut.
void FaceRegion::renumber(Kept& kept, std::span<const Face> old_faces) const {
  for (int& number : kept.light.faces) {
    const FacePlace& old = old_faces[number];
    number = -1;
    map_.for_each_barrier(around(old.from, map_.touch), [&](const Barrier& barrier) {
      if (barrier.face >= 0 && map_.faces[barrier.face] == old) number = barrier.face;
    });
    kept.good = kept.good && number >= 0;
  }
}

std::span<const FacePiece> FaceRegion::pieces_of(std::size_t face, FaceTools& tools) {
  SIGHTLINE_ASSERT(piece_ranges_.size() == map_.faces.size() && face < piece_ranges_.size());
  auto& [first, count] = piece_ranges_[face];
  if (first < 0) {
    first = static_cast<int>(pieces_.size());
    tools.cutter.cut(map_, map_.faces[face], depth_, pieces_);
    count = static_cast<int>(pieces_.size()) - first;
    tools.work.pieces_cut += count;
  }
  return std::span(pieces_).subspan(first, count);
}

/// Gives each lamp what was kept for its shadow. The rest take over what no lamp now wants.
void FaceRegion::choose_lamps(std::span<const std::size_t> lamps, const ShadowCache& shadows) {
  const auto before = [](const CachedShadow* a, const CachedShadow* b) { return std::less<>()(a, b); };
  sort_items(lamps_.begin(), lamps_.end(), [&](auto& a, auto& b) { return before(a->shadow, b->shadow); });
  for (const auto& kept : lamps_) kept->chosen = false;
  chosen_.assign(lamps.size(), nullptr);
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    const CachedShadow* shadow = &shadows[lamps[i]];
    const auto found = std::partition_point(lamps_.begin(), lamps_.end(),
                                            [&](const auto& kept) { return before(kept->shadow, shadow); });
    if (found == lamps_.end() || (*found)->shadow != shadow) continue;
    SIGHTLINE_ASSERT(!(*found)->chosen);
    chosen_[i] = found->get();
    chosen_[i]->chosen = true;
  }
  std::size_t spare = 0;
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    if (chosen_[i] != nullptr) continue;
    while (spare < lamps_.size() && lamps_[spare]->chosen) ++spare;
    if (spare == lamps_.size()) lamps_.push_back(std::make_unique<Kept>());
    chosen_[i] = lamps_[spare].get();
    chosen_[i]->shadow = &shadows[lamps[i]];
    chosen_[i]->good = false;
    chosen_[i]->chosen = true;
  }
}

void FaceRegion::trace_lights(const World& world, const Frame& frame, std::span<const std::size_t> lamps,
                              const ShadowCache& shadows, const ParallelFor& parallel_for, FaceTools& tools) {
  choose_lamps(lamps, shadows);
  stale_.clear();
  const Revision now = world.revision();
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    Kept& kept = *chosen_[i];
    Light lamp = whitened(frame.lights[lamps[i]]);
    if (!kept.good || kept.version != kept.shadow->version || kept.lamp != lamp ||
        (kept.revision != now && world.changed_since(kept.revision, kept.shadow->key.reach()))) {
      kept.version = kept.shadow->version;
      kept.lamp = std::move(lamp);
      stale_.push_back(&kept);
    }
    kept.revision = now;
  }
  grow(suns_, frame.suns.size());
  for (std::size_t i = 0; i < frame.suns.size(); ++i) {
    Kept& kept = suns_[i];
    chosen_.push_back(&kept);
    SunLight sun = whitened(frame.suns[i]);
    if (kept.good && kept.revision == now && kept.sun == sun && kept.quality == frame.settings.shadow_quality)
      continue;
    kept.sun = std::move(sun);
    kept.quality = frame.settings.shadow_quality;
    kept.revision = now;
    stale_.push_back(&kept);
  }

  tools.work.lights_traced += stale_.size();
  grow(tools.tracers, task_count(parallel_for, stale_.size()));
  for_each_item(parallel_for, stale_.size(), [&](std::size_t i, std::size_t task) {
    Kept& kept = *stale_[i];
    if (kept.shadow != nullptr) {
      tools.tracers[task].trace_lamp(world, map_, kept.lamp, *kept.shadow, kept.light);
    } else {
      tools.tracers[task].trace_sun(world, map_, kept.sun, kept.quality, kept.light);
    }
    kept.good = true;
  });
}

std::size_t FaceRegion::bytes() const {
  // A barrier has about as much again in the grid.
  std::size_t total = map_.faces.capacity() * sizeof(Face) + map_.barriers.capacity() * 2 * sizeof(Barrier) +
                      pieces_.capacity() * sizeof(FacePiece);
  for (const auto& lamp : lamps_) total += sizeof(Kept) + lamp->light.values.capacity() * sizeof(float);
  for (const Kept& sun : suns_) total += sizeof(Kept) + sun.light.values.capacity() * sizeof(float);
  return total;
}

}  // namespace sightline::detail::lighting
