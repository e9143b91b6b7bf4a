#include "lighting/faces/wall_faces.hpp"

#include "geometry/assert.hpp"
#include "lighting/math/tasks.hpp"

namespace sightline::detail::lighting {

namespace scalar {
#include "lighting/faces/face_formula.inl"
}

namespace {

/// Faces farther outside the view than this many cells are left out, however deep they are.
constexpr double most_margin_cells = 1024;

/// At least two pixels, as the CPU's kernel needs. It moves in steps, so that a slow zoom seldom changes it.
double cell_for(double pixel) { return std::exp2(std::ceil(2 * std::log2(2 * pixel) - 1e-6) / 2); }

/// A solid that stops no light and no sight, such as a trigger, has no faces. Every layer stops glow.
std::uint32_t face_mask(const Frame& frame, const FaceSources& sources) {
  std::uint32_t mask = sources.glow ? all_layers : 0;
  for (const Light& light : frame.lights) mask |= light.mask;
  for (const SunLight& sun : frame.suns) mask |= sun.mask;
  for (const Light& viewer : sources.viewers) mask |= viewer.mask;
  return mask;
}

/// Lists the lights that reach `area`, and returns the box round all that they reach.
Bounds find_reaching(std::span<const Light> lights, const Bounds& area, std::vector<std::size_t>& out) {
  out.clear();
  Bounds all;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const Light& light = lights[i];
    if (!around(widen(light.position), light.range).touches(area) || !shines(light)) continue;
    const Bounds reach = reach_of(light);
    if (!reach.touches(area)) continue;
    out.push_back(i);
    all.enclose(reach);
  }
  return all;
}

Bounds cropped(const Bounds& box, const Bounds& to) {
  return {clamp_between(box.min, to.min, to.max), clamp_between(box.max, to.min, to.max)};
}

/// Rounds a box outward to a coarse grid, so that it seldom changes as the camera and the lights move.
Bounds rounded_out(const Bounds& box, double least_step) {
  const double step = std::exp2(std::ceil(std::log2(least_step)));
  // The grid is set off from round numbers, where walls tend to lie.
  const auto below = [&](double value) { return (std::floor(value / step - 0.37) + 0.37) * step; };
  return {{below(box.min.x), below(box.min.y)}, {below(box.max.x) + step, below(box.max.y) + step}};
}

}  // namespace

PlacedFaces WallFaces::place(const World& world, const Frame& frame, const FaceSources& sources,
                             const Canvas& canvas, const ParallelFor& parallel_for) {
  if (frame.settings.wall_depth < canvas.pixel / 4) return {};  // Too thin to see.
  const double cell = cell_for(canvas.pixel);
  return prepare(world, frame, sources, canvas, {cell, 4 * cell}, parallel_for);
}

Color WallFaces::light_at(const World& world, const Frame& frame, const FaceSources& sources, Vec point,
                          double texel, Color own) {
  const double depth = frame.settings.wall_depth;
  if (depth == 0 || depth < texel / 4) return own;
  const std::uint32_t mask = face_mask(frame, sources);
  if (!tools_.finder.in_solid(world, point, mask)) {
    if (texel == 0) return own;
    world.walls_in(around(point, texel / 2).rect(), walls_, {.mask = mask});
    if (walls_.empty()) return own;
  }
  // A point is a pixel that is only just large enough to hide the rounding where two pieces meet.
  const double farthest = std::max(std::abs(point.x), std::abs(point.y)) + 4 * depth;
  const double pixel = texel > 0 ? texel : std::max(farthest * 0x1p-18, 0x1p-24);
  const double cell = cell_for(texel > 0 ? texel : std::max(depth / 256, pixel));
  const Canvas canvas(1, 1, {{1 / pixel, 0}, {0, 1 / pixel}, point, {0.5, 0.5}});
  const PlacedFaces faces = prepare(world, frame, sources, canvas, {cell, std::max(cell, depth / 2)}, {});
  for (const PlacedFace& face : faces.pieces) {
    const scalar::FacePixel at = face.is_fan ? scalar::face_pixel<true>(face, 0.5F, 0.5F)
                                             : scalar::face_pixel<false>(face, 0.5F, 0.5F);
    for (int c = 0; c < 3; ++c) {
      const float* sums = faces.sums(face, static_cast<FaceChannel>(c));
      const auto sum_to = [&](float place) {
        const int cells = static_cast<int>(place);
        return scalar::blend(sums[cells], sums[cells + 1], place - static_cast<float>(cells));
      };
      const float mean = (sum_to(at.high) - sum_to(at.low)) / (at.high - at.low);
      own[c] = scalar::raised(own[c], 0, mean, at.weight, at.floor_cover);
    }
  }
  return own;
}

PlacedFaces WallFaces::prepare(const World& world, const Frame& frame, const FaceSources& sources,
                               const Canvas& canvas, Grain grain, const ParallelFor& parallel_for) {
  // A pixel's foot is within one depth of it, and the light there is blurred over one more.
  const double depth = frame.settings.wall_depth;
  const double margin = std::min(2 * depth + 4 * grain.cell, most_margin_cells * grain.cell);
  const Bounds view = canvas.world_area();
  const Bounds wide = view.grown(margin);
  const bool has_sight = !sources.viewers.empty();
  const bool has_memory = has_sight && frame.explored != nullptr;
  Bounds lit = find_reaching(frame.lights, wide, lamps_);
  if (!frame.suns.empty() || sources.glow) lit = wide;
  const Bounds seen = find_reaching(sources.viewers, wide, viewers_);
  const Bounds shown = has_memory ? wide : has_sight ? seen : lit;
  const Bounds limit = around({0, 0}, 1.5 * coordinate_limit);
  if (!shown.touches(wide) || !wide.touches(limit) || grain.cell > coordinate_limit) return {};
  const Vec size = view.max - view.min;
  const Bounds area = rounded_out(cropped(cropped(shown.grown(margin), wide), limit),
                                  std::max({size.x / 12, size.y / 12, margin / 4, 0x1p-24}));

  const FaceMapKey key{area, grain.cell, face_mask(frame, sources)};
  FaceRegion& region = region_for(key, depth);
  region.update(world, key, depth, tools_);
  const FaceMap& map = region.map();
  if (map.faces.empty()) return {};
  sources.lamp_shadows.update(world, lamps_, parallel_for);
  region.trace_lights(world, frame, lamps_, sources.lamp_shadows, parallel_for, tools_);

  table_.reset(map, depth, has_sight, has_memory);
  for (std::size_t i = 0; i < lamps_.size(); ++i)
    table_.add_light(region.light(i), frame.lights[lamps_[i]].color * frame.lights[lamps_[i]].intensity);
  for (std::size_t i = 0; i < frame.suns.size(); ++i)
    table_.add_light(region.light(lamps_.size() + i), frame.suns[i].color * frame.suns[i].intensity);
  if (sources.glow) table_.add_glow(sources.glow, wide, grain.glow_step);
  if (has_sight) add_sight(world, frame, map, sources, parallel_for);
  if (has_memory) table_.add_memory(*frame.explored, wide);
  PlacedFaces faces = table_.finish();

  placed_.clear();
  const Bounds near_view = view.grown(depth + canvas.pixel);
  for (std::size_t i = 0; i < map.faces.size(); ++i) {
    const Face& face = map.faces[i];
    if (!box_of(face).touches(near_view) || !table_.shows(face, {0, face.length}, depth).any) continue;
    for (const FacePiece& piece : region.pieces_of(i, tools_)) table_.place(face, piece, canvas, placed_);
  }
  faces.pieces = placed_;
  return faces;
}

FaceRegion& WallFaces::region_for(const FaceMapKey& key, double depth) {
  ++uses_;
  auto found = std::find_if(slots_.begin(), slots_.end(),
                            [&](const auto& slot) { return slot->region.is_for(key, depth); });
  if (found == slots_.end()) {
    // A region that has lain idle for long is one that the camera has left, and its memory can serve again.
    const std::uint64_t idle = 4 * slots_.size() + 4;
    std::size_t bytes = 0;
    std::size_t kept = 0;
    for (; kept < std::min(slots_.size(), most_regions - 1); ++kept) {
      bytes += slots_[kept]->region.bytes();
      if (bytes > most_spare_bytes || slots_[kept]->last_use + idle * idle < uses_) break;
    }
    slots_.resize(kept + 1);
    if (!slots_.back()) slots_.back() = std::make_unique<Slot>();
    found = slots_.end() - 1;
  }
  std::rotate(slots_.begin(), found, found + 1);
  SIGHTLINE_ASSERT(slots_.size() <= most_regions);
  slots_.front()->last_use = uses_;
  return slots_.front()->region;
}

/// Viewers mostly move, so nothing is kept for them. But a face that is wholly seen needs no more of them.
void WallFaces::add_sight(const World& world, const Frame& frame, const FaceMap& map,
                          const FaceSources& sources, const ParallelFor& parallel_for) {
  sources.viewer_shadows->update(world, viewers_, parallel_for);
  grow(tools_.tracers, 1);
  for (std::size_t viewer : viewers_) {
    tools_.tracers[0].trace_flat(map, sources.viewers[viewer], (*sources.viewer_shadows)[viewer].shadow, 0,
                                 frame.viewers[viewer].range_softness, table_.wholly_seen(), sight_);
    table_.add_sight(sight_);
  }
}

}  // namespace sightline::detail::lighting
