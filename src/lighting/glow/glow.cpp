#include "lighting/glow/glow.hpp"

namespace sightline::detail::lighting {

void Glow::follow(const World& world, const LightingSettings& settings) {
  if (floor_ && same_lights_ && revision_ == world.revision()) return;
  const GlowPlan plan = GlowPlan::of(settings);
  if (!floor_ || plan != floor_->radiosity.plan() || !world.changes_since(revision_, edits_)) {
    floor_.reset();
    floor_ = std::make_unique<FloorMesh>(plan);
    floor_->radiosity.tint().follow(world, plan);
    memory_.bytes = bytes_when_swept_ = 0;
  } else if (!edits_.empty()) {
    moved_.clear();
    recoloured_.clear();
    SkyTint& tint = floor_->radiosity.tint();
    tint.follow(world, plan);
    for (const WorldChange& edit : edits_) {
      const Bounds box = bounds_of(edit.area);
      const bool matters = edit.kind >= least_change_at(plan.floor) ||
                           (edit.kind == ChangeKind::tint && tint.has_been_in(box));
      add_joined(matters ? moved_ : recoloured_, box.grown(4 * float_step_in(box)));
    }
    floor_->follow(world, recoloured_, moved_);
  }
  same_lights_ = true;
  revision_ = world.revision();
  floor_->radiosity.relight(settings);
}

/// If the work runs out of room, it starts again with nothing kept. So a refusal depends on that work alone.
template <class Work>
Result<void> Glow::run(DirectLight& direct, const ParallelFor& parallel_for, const Work& work) {
  const LightingSettings& settings = direct.frame().settings;
  for (bool alone = false; !alone; floor_.reset()) {
    follow(direct.world(), settings);
    // What has gone unused is dropped each time that memory has grown by a part, which takes little time on
    // the whole. What the first call made is all in use.
    if (bytes_when_swept_ == 0) bytes_when_swept_ = memory_.bytes;
    if (memory_.bytes > bytes_when_swept_ + bytes_when_swept_ / 4 + (std::size_t{4} << 20)) {
      memory_.bytes = bytes_when_swept_ = floor_->sweep();
      floor_->radiosity.relight(settings);
    }
    alone = memory_.bytes == 0;
    if (work(GlowCall{direct, parallel_for, work_, memory_})) return {};
  }
  return Error{ErrorCode::too_large,
               "glow here needs over " + std::to_string(memory_.cap >> 20) +
                   " MB: show less of the world, set a shorter glow_range or lower glow_quality"};
}

bool Glow::place_floor(const GlowCall& call, const Canvas& canvas) {
  if (!floor_->cover(call, canvas.world_area().grown(canvas.pixel), leaves_)) return false;
  // A face carries the floor's glow on into a solid, so there it has no edge.
  const int faced = call.direct.frame().settings.wall_depth > 0 ? 7 : 0;
  const bool any_shines = has_emitters(call.world(), floor_->radiosity.plan().floor);
  placer_.start(canvas);
  for (const FloorNode* leaf : leaves_) {
    for (const FloorTriangle& triangle : leaf->cell.triangles) {
      if (triangle.halves != 0 || (triangle.solid && !any_shines)) continue;
      placer_.add(floor_->corners_of(call.world(), leaf->cell, triangle),
                  triangle.on_wall & ~(triangle.on_outline & faced), any_shines ? triangle.on_outline : 0);
    }
  }
  across_.resize(placer_.points_across().size());
  return floor_->blend(call, placer_.points_across(), across_);
}

Result<PlacedGlow> Glow::place(DirectLight& direct, const Canvas& canvas, const ParallelFor& parallel_for) {
  if (!has_glow(direct.world(), direct.frame().settings)) return PlacedGlow();
  const auto placed = run(direct, parallel_for, [&](const auto& call) { return place_floor(call, canvas); });
  if (!placed) return placed.error();
  // Texels keep their place in the world, so their edges do not flicker.
  return placer_.finish(across_, direct.frame().settings.texel_size == 0);
}

bool Glow::look_from(const GlowCall& call, std::span<const Vec> points, std::span<Color> out) {
  constexpr std::size_t batch = 256;
  grow(eyes_, std::min(batch, points.size()));
  for (std::size_t first = 0; first < points.size(); first += batch) {
    in_open_.clear();
    const std::size_t count = std::min(batch, points.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec2 eye = eyes_[i].eye = snap(points[first + i]);
      eyes_[i].finest = 1.0F / 16;
      call.world().solids_in({eye, eye}, solids_);
      const ShapeId solid = highest_standing(call.world(), solids_, eye, floor_->radiosity.plan().floor);
      solid ? void(out[first + i] = call.world().options(solid).value().emission)
            : in_open_.push_back(&eyes_[i]);
    }
    if (!floor_->radiosity.look(call, in_open_) || !floor_->radiosity.light(call, in_open_)) return false;
    for (const FormFactors* eye : in_open_)
      out[first + static_cast<std::size_t>(eye - eyes_.data())] = floor_->radiosity.glow_at(*eye);
  }
  return true;
}

Result<void> Glow::at(DirectLight& direct, std::span<const Vec> points, GlowReading reading,
                      std::span<Color> out, const ParallelFor& parallel_for) {
  points_.clear();
  for (Vec point : points) points_.push_back(kept_in_world(point));
  return run(direct, parallel_for, [&](const GlowCall& call) {
    return reading == GlowReading::exact ? look_from(call, points_, out) : floor_->blend(call, points_, out);
  });
}

}  // namespace sightline::detail::lighting
