#include "lighting/frame/viewer_list.hpp"

#include "lighting/fog/sight_outline.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

Light lamp_like(const VisibilityQuery& viewer) {
  return {.position = viewer.eye,
          .range = range_of(viewer),
          .direction = viewer.direction,
          .cone = viewer.cone,
          .falloff = Falloff::none,
          .mask = viewer.mask,
          .ignore = viewer.ignore};
}

RangeCut range_cut(const VisibilityQuery& viewer, const Canvas& canvas) {
  return {range_of(viewer), canvas.pixel / 32, canvas.world_area()};
}

}  // namespace

void ViewerList::select(std::span<const VisibilityQuery> viewers, const Canvas& canvas) {
  viewers_ = viewers;
  selected_.clear();
  lamps_.clear();
  const Rect shown = canvas.world_area().grown(canvas.pixel).rect();
  for (std::size_t i = 0; i < viewers.size(); ++i) {
    const Light& lamp = lamps_.emplace_back(lamp_like(viewers[i]));
    if (shines(lamp) && touches(reach_of(lamp).rect(), shown)) selected_.push_back(i);
  }
}

void ViewerList::cast_shadows(const World& world, const ParallelFor& parallel_for, FrameStats& stats) {
  shadows_.match(viewers_.size(),
                 [&](std::size_t i) { return shadow_key(viewers_[i], form_ == ShadowForm::outlines); });
  const std::size_t built = shadows_.update(world, selected_, parallel_for);
  stats.polygons_built += built;
  stats.polygons_reused += selected_.size() - built;
}

std::span<const PlacedLight> ViewerList::place(const Canvas& canvas, const ParallelFor& parallel_for) {
  grow(storage_, viewers_.size());
  grow(scratch_, task_count(parallel_for, selected_.size()));
  placed_.resize(selected_.size());
  if (form_ == ShadowForm::edges) mark_leaders_sight(canvas);
  for_each_item(parallel_for, selected_.size(), [&](std::size_t i, std::size_t task) {
    placed_[i] = place_one(selected_[i], canvas, scratch_[task]);
  });
  return placed_;
}

void ViewerList::mark_leaders_sight(const Canvas& canvas) {
  constexpr std::size_t most_leaders = 64;
  constexpr int cell = 16;  // In pixels.
  leaders_.clear();
  std::size_t followers = 0;
  for (std::size_t index : selected_) {
    if (viewers_[index].range_softness > 0) continue;
    const auto is_near = [&](std::size_t leader) {
      const Vec apart = widen(viewers_[index].eye) - widen(viewers_[leader].eye);
      return 4 * dot(apart, apart) < 1.0 * lamps_[leader].range * lamps_[leader].range;
    };
    const bool follows =
        leaders_.size() == most_leaders || std::any_of(leaders_.begin(), leaders_.end(), is_near);
    if (!follows) leaders_.push_back(index);
    followers += follows ? 1 : 0;
  }
  if (followers <= leaders_.size()) return leaders_.clear();
  seen_.rounds_down = true;
  seen_.reset(canvas.width / cell + 1, canvas.height / cell + 1);
  to_seen_ = canvas.from_world.then({{1.0 / cell, 0}, {0, 1.0 / cell}});
  std::vector<OutlinePoint>& ring = scratch_[0].in_range;
  for (std::size_t leader : leaders_) {
    cut_to_range(shadows_[leader].shadow.outlines, range_cut(viewers_[leader], canvas), ring);
    if (!ring.empty()) filler_.fill(std::span(ring).subspan(1), to_seen_, {}, seen_);
  }
}

PlacedLight ViewerList::place_one(std::size_t index, const Canvas& canvas, Scratch& scratch) {
  const VisibilityQuery& viewer = viewers_[index];
  const Shadow& shadow = shadows_[index].shadow;
  PlacedLight placed{.lamp = lighting::place(lamps_[index], true, canvas),
                     .position = widen(viewer.eye),
                     .height = viewer.height,
                     .range = range_of(viewer),
                     .direction = viewer.direction,
                     .outlines = shadow.outlines,
                     .outline_ends = shadow.outline_ends};
  const bool fades = viewer.range_softness > 0;
  placed.lamp.shading = placed.lamp.shading.softened(viewer.range_softness);

  Storage& storage = storage_[index];
  if (form_ == ShadowForm::edges) {
    std::span<const OutlinePoint> outline = shadow.outlines;
    if (!fades && !leaders_.empty() && !std::binary_search(leaders_.begin(), leaders_.end(), index)) {
      cut_to_unseen(outline, seen_, to_seen_, scratch.unseen);
      outline = scratch.unseen;
    }
    if (!fades) cut_to_range(outline, range_cut(viewer, canvas), scratch.in_range);
    lighting::place(fades ? outline : scratch.in_range, canvas, placed.lamp.box, storage.edges);
    // Only the bands that have an edge need look at the viewer.
    Interval rows{1.0 * canvas.height, 0};
    for (const PlacedEdge& edge : storage.edges)
      rows = {std::min<double>(rows.low, edge.top), std::max<double>(rows.high, edge.bottom)};
    placed.lamp.box.y0 = static_cast<int>(rows.low);
    placed.lamp.box.y1 = static_cast<int>(std::ceil(rows.high));
    placed.edges = storage.edges;
  } else if (form_ == ShadowForm::slivers) {
    scratch.fan.clear();
    add_fan(shadow.outlines, scratch.fan);
    storage.slivers.clear();
    storage.slivers.reserve(scratch.fan.capacity());
    for (const Sliver& sliver : scratch.fan)
      lighting::place(sliver, canvas, placed.lamp.box, storage.slivers);
    placed.slivers = storage.slivers;
  }
  return placed;
}

}  // namespace sightline::detail::lighting
