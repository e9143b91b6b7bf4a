#include "lighting/faces/face_region.hpp"

#include "geometry/assert.hpp"
#include "geometry/sort.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

void FaceRegion::update(const World& world, const FaceMapKey& key, double depth, FaceTools& tools) {
  if (std::exchange(depth_, depth) != depth) {
    pieces_.clear();
    ranges_.assign(ranges_.size(), {});
  }
  // Bodies, glass and floating shapes have no faces, so they may move freely.
  const Revision before = std::exchange(revision_, world.revision());
  if (key == key_ && !tools.watch.changed_since(world, before, key.area.rect())) return;
  key_ = key;
  MapChanges& changes = tools.changes;
  changes.remember(map_);
  tools.finder.find(world, key, map_);
  changes.compare(map_);
  ++tools.work.maps_found;
  tools.work.faces_found += map_.faces.size();
  keep_pieces(changes);
  for (KeptSun& sun : suns_) sun.good.clear();
  for (const auto& kept : lamps_) {
    // Coloured light was worked out for whole groups of faces at once, and its rounding depends on those.
    kept->good = kept->good && !kept->light.coloured &&
                 !changes.touch(around(widen(kept->lamp.position), kept->lamp.range + 2 * key.cell));
    if (!kept->good) continue;
    for (int& face : kept->light.faces) face = changes.renumbered(face);
  }
}

void FaceRegion::keep_pieces(const MapChanges& changes) {
  // The chord that ends a fan lies up to 1.44 depths from its apex, and a spill's apex is within one depth.
  const double reach = 1.5 * depth_ + 256 * map_.touch + 64 * map_.hair;
  kept_ranges_.clear();
  for (std::size_t old = 0; old < ranges_.size(); ++old) {
    const int face = changes.renumbered(static_cast<int>(old));
    if (ranges_[old].first >= 0 && face >= 0 && !changes.touch(box_of(map_.faces[face]).grown(reach)))
      kept_ranges_.emplace_back(ranges_[old], face);
  }
  sort_items(kept_ranges_.begin(), kept_ranges_.end(),
             [](auto a, auto b) { return a.first.first < b.first.first; });
  ranges_.assign(map_.faces.size(), {});
  int end = 0;
  for (const auto& [range, face] : kept_ranges_) {
    if (range.first > end) std::copy_n(pieces_.begin() + range.first, range.count, pieces_.begin() + end);
    ranges_[face] = {end, range.count};
    end += range.count;
  }
  pieces_.resize(end);
}

std::span<const FacePiece> FaceRegion::pieces_of(std::size_t face, FaceTools& tools) {
  SIGHTLINE_ASSERT(ranges_.size() == map_.faces.size() && face < ranges_.size());
  auto& [first, count] = ranges_[face];
  if (first < 0) {
    first = static_cast<int>(pieces_.size());
    tools.cutter.cut(map_, map_.faces[face], depth_, pieces_);
    count = static_cast<int>(pieces_.size()) - first;
    tools.work.pieces_cut += count;
  }
  return std::span(pieces_).subspan(first, count);
}

/// Gives each lamp what was kept for its shadow, which follows it wherever it moves in the frame's list. The
/// rest take over what no lamp now wants.
void FaceRegion::choose_lamps(const DirectLight& direct, std::span<const std::size_t> lamps) {
  const auto before = [](const CachedShadow* a, const CachedShadow* b) { return std::less<>()(a, b); };
  sort_items(lamps_.begin(), lamps_.end(), [&](auto& a, auto& b) { return before(a->shadow, b->shadow); });
  for (const auto& kept : lamps_) kept->chosen = false;
  chosen_.assign(lamps.size(), nullptr);
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    const CachedShadow* shadow = &direct.shadow(lamps[i]);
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
    if (spare == lamps_.size()) lamps_.push_back(std::make_unique<KeptLamp>());
    chosen_[i] = lamps_[spare].get();
    chosen_[i]->shadow = &direct.shadow(lamps[i]);
    chosen_[i]->good = false;
    chosen_[i]->chosen = true;
  }
}

/// Forgets the sun's light on each group that has had an edit on its sunny side, or on all if the sun has
/// changed.
void FaceRegion::follow_sun(const DirectLight& direct, std::size_t light, KeptSun& kept,
                            FaceTools& tools) const {
  constexpr std::size_t most_edits = 4096;  // So many would leave hardly a group untouched.
  const SunLight& sun = direct.sun(light);
  const ShadowQuality quality = direct.frame().settings.shadow_quality;
  const Revision before = std::exchange(kept.revision, direct.world().revision());
  kept.sun.color = sun.color;
  kept.sun.intensity = sun.intensity;
  if (kept.good.empty() || kept.sun != sun || kept.quality != quality || kept.spread != direct.spread() ||
      !direct.world().changes_since(before, tools.edits) || tools.edits.size() > most_edits) {
    kept.sun = sun;
    kept.quality = quality;
    kept.spread = direct.spread();
    kept.good.assign(map_.groups.size(), 0);
    grow(kept.cells, map_.cells);
    return;
  }
  const LightOrigin origin = direct.origin(light);
  for (std::size_t group = 0; group < map_.groups.size(); ++group) {
    const RayCone rays(origin, map_.groups[group].box.grown(map_.cell));
    const auto may_shade = [&](const WorldChange& edit) {
      return rays.may_meet({widen(edit.area.min), widen(edit.area.max)}, endless_u);
    };
    if (kept.good[group] != 0 && std::any_of(tools.edits.begin(), tools.edits.end(), may_shade))
      kept.good[group] = 0;
  }
}

void FaceRegion::trace_lights(const DirectLight& direct, std::span<const std::size_t> lights,
                              const Bounds& shown, const ParallelFor& parallel_for, FaceTools& tools) {
  std::size_t lamps = lights.size();
  while (lamps > 0 && direct.is_sun(lights[lamps - 1])) --lamps;
  choose_lamps(direct, lights.first(lamps));
  stale_.clear();
  for (std::size_t i = 0; i < lamps; ++i) {
    KeptLamp& kept = *chosen_[i];
    const Light& lamp = direct.lamp(lights[i]);
    kept.number = lights[i];
    kept.lamp.color = lamp.color;
    kept.lamp.intensity = lamp.intensity;
    if (kept.good && kept.shadow_version == kept.shadow->version && kept.lamp == lamp &&
        kept.light.coloured != direct.is_plain(lights[i]) &&
        (!kept.light.coloured || kept.spread == direct.spread())) {
      continue;
    }
    kept.shadow_version = kept.shadow->version;
    kept.lamp = lamp;
    kept.spread = direct.spread();
    kept.good = true;
    stale_.push_back(&kept);
  }
  sun_tasks_.clear();
  grow(suns_, lights.size() - lamps);
  for (std::size_t i = lamps; i < lights.size(); ++i) {
    KeptSun& kept = suns_[i - lamps];
    follow_sun(direct, lights[i], kept, tools);
    for (std::size_t group = 0; group < map_.groups.size(); ++group) {
      if (map_.groups[group].box.touches(shown) && std::exchange(kept.good[group], 1) == 0)
        sun_tasks_.push_back({lights[i], group, &kept});
    }
  }

  tools.work.lights_traced += stale_.size();
  tools.work.groups_sunlit += sun_tasks_.size();
  const std::size_t count = stale_.size() + sun_tasks_.size();
  grow(tools.tracers, task_count(parallel_for, count));
  for_each_item(parallel_for, count, [&](std::size_t i, std::size_t task) {
    if (i < stale_.size())
      return tools.tracers[task].trace_lamp(direct, stale_[i]->number, map_, stale_[i]->light);
    const SunTask& sun = sun_tasks_[i - stale_.size()];
    tools.tracers[task].trace_sun(direct, sun.light, map_, map_.groups[sun.group], sun.kept->cells);
  });
}

std::size_t FaceRegion::bytes() const {
  // A barrier has about as much again in the grid.
  std::size_t total = map_.faces.capacity() * sizeof(Face) + map_.barriers.capacity() * 2 * sizeof(Barrier) +
                      pieces_.capacity() * sizeof(FacePiece);
  for (const auto& lamp : lamps_) total += sizeof(KeptLamp) + lamp->light.values.capacity() * sizeof(float);
  for (const KeptSun& sun : suns_) total += sun.cells.capacity() * sizeof(Color);
  return total;
}

}  // namespace sightline::detail::lighting
