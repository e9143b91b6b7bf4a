#include "lighting/glow/glow.hpp"

#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {
namespace {

Vec brought_into_world(Vec point) {
  return clamp_between(point, {-coordinate_limit, -coordinate_limit}, {coordinate_limit, coordinate_limit});
}

}  // namespace

void Glow::follow_edits(const World& world) {
  moved_.clear();
  recoloured_.clear();
  for (const WorldChange& edit : edits_) {
    const Bounds box{widen(edit.area.min), widen(edit.area.max)};
    add_joined(edit.structural ? moved_ : recoloured_, box.grown(4 * float_step_in(box)));
  }
  const bool stepped = kept_->radiosity.follow(world, recoloured_, moved_);
  kept_->floor.follow(moved_, stepped);
}

void Glow::follow(const World& world, const Frame& frame) {
  if (kept_ && same_frame_ && revision_ == world.revision()) return;
  const GlowPlan plan = GlowPlan::of(frame.settings);
  bool changed = !kept_ || plan != kept_->radiosity.plan() || !world.changes_since(revision_, edits_);
  if (changed) {
    kept_.reset();
    kept_ = std::make_unique<Kept>(plan);
    memory_.bytes = 0;
  } else if (!edits_.empty()) {
    follow_edits(world);
    changed = true;
  }
  // What has gone unused is dropped each time that memory has grown by a part, so that takes little time on
  // the whole. A new Glow has nothing to drop.
  constexpr std::size_t slack = std::size_t{4} << 20;
  if (kept_->bytes_when_swept == 0) kept_->bytes_when_swept = memory_.bytes;
  if (memory_.bytes > kept_->bytes_when_swept + kept_->bytes_when_swept / 4 + slack) {
    memory_.bytes = kept_->bytes_when_swept = kept_->floor.sweep(kept_->radiosity);
    changed = true;
  }
  same_frame_ = true;
  revision_ = world.revision();
  if (!changed && frame.settings == settings_ &&
      std::equal(lights_.begin(), lights_.end(), frame.lights.begin(), frame.lights.end()) &&
      std::equal(suns_.begin(), suns_.end(), frame.suns.begin(), frame.suns.end())) {
    return;
  }
  settings_ = frame.settings;
  lights_.assign(frame.lights.begin(), frame.lights.end());
  suns_.assign(frame.suns.begin(), frame.suns.end());
  kept_->radiosity.relight(settings_);
}

/// If the work runs out of room, it starts again with nothing kept. So whether it is refused depends on it
/// alone.
template <class Work>
Result<void> Glow::run(DirectLight& direct, const ParallelFor& parallel_for, const Work& work) {
  for (bool alone = false; !alone; kept_.reset()) {
    follow(direct.world(), direct.frame());
    alone = memory_.bytes == 0;
    if (work(GlowCall{direct, parallel_for, work_, memory_})) return {};
  }
  return Error{ErrorCode::too_large,
               "glow here needs over " + std::to_string(memory_.cap >> 20) +
                   " MB: show less of the world, set a shorter glow_range or lower glow_quality"};
}

bool Glow::place_floor(const GlowCall& call, const Canvas& canvas) {
  FloorMesh& floor = kept_->floor;
  if (!floor.cover(call, kept_->radiosity, canvas.world_area().grown(canvas.pixel), leaves_)) return false;
  const LightingSettings& settings = call.direct.frame().settings;
  // Texels keep their place in the world, so their edges need not be smooth. Nor need those where a face
  // carries the floor's glow on into a solid.
  const int near_sides = settings.texel_size > 0 ? 0 : 7;
  const int far_sides = call.world().summary().glowing > 0 ? near_sides : 0;
  const int faced = settings.wall_depth > 0 ? 7 : 0;
  placer_.start(canvas);
  ShapeId solid;
  Color emission(0);
  for (const FloorNode* leaf : leaves_) {
    const FloorCell& cell = leaf->cell;
    for (const FloorTriangle& triangle : cell.triangles) {
      if (triangle.halves != 0) continue;
      if (triangle.solid && triangle.solid != solid)
        emission = call.world().options(solid = triangle.solid).value().emission;
      if (triangle.solid && emission == Color(0)) continue;
      std::array<GlowCorner, 3> corners;
      for (int i = 0; i < 3; ++i) {
        const FloorCorner& corner = cell.corners[triangle.corners[i]];
        corners[i] = {corner.at, triangle.solid ? emission : floor.glow_at(corner)};
      }
      placer_.add(corners, triangle.on_wall & near_sides & ~(triangle.on_outline & faced),
                  triangle.on_outline & far_sides);
    }
  }
  across_.resize(placer_.points_across().size());
  return floor.blend(call, kept_->radiosity, placer_.points_across(), across_);
}

Result<PlacedGlow> Glow::place(DirectLight& direct, const Canvas& canvas, const ParallelFor& parallel_for) {
  if (!has_glow(direct.world(), direct.frame().settings)) return PlacedGlow();
  const auto placed =
      run(direct, parallel_for, [&](const GlowCall& call) { return place_floor(call, canvas); });
  if (!placed) return placed.error();
  return placer_.finish(across_);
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
      solids_.find(call.world(), around(widen(eye), 0));
      const ShapeId solid = solids_.highest_at(call.world(), eye);
      solid ? void(out[first + i] = call.world().options(solid).value().emission)
            : in_open_.push_back(&eyes_[i]);
    }
    if (!kept_->radiosity.look(call, in_open_) || !kept_->radiosity.light(call, in_open_)) return false;
    for (const FormFactors* eye : in_open_)
      out[first + static_cast<std::size_t>(eye - eyes_.data())] = kept_->radiosity.glow_at(*eye);
  }
  return true;
}

Result<void> Glow::at(DirectLight& direct, std::span<const Vec> points, GlowReading reading,
                      std::span<Color> out, const ParallelFor& parallel_for) {
  if (!has_glow(direct.world(), direct.frame().settings)) {
    std::fill(out.begin(), out.end(), Color(0));
    return {};
  }
  points_.resize(points.size());
  std::transform(points.begin(), points.end(), points_.begin(), brought_into_world);
  return run(direct, parallel_for, [&](const GlowCall& call) {
    return reading == GlowReading::exact ? look_from(call, points_, out)
                                         : kept_->floor.blend(call, kept_->radiosity, points_, out);
  });
}

}  // namespace sightline::detail::lighting
