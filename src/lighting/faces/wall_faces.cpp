#include "lighting/faces/wall_faces.hpp"

#include "geometry/assert.hpp"

namespace sightline::detail::lighting {

namespace scalar {
#include "lighting/faces/face_formula.inl"
}
namespace {

/// Faces farther outside the view than this many cells are left out, however deep they are.
constexpr double most_margin_cells = 1024;

/// At least two pixels, as the CPU's kernel needs. It moves in steps, so that a slow zoom seldom changes it.
double cell_for(double pixel) { return std::exp2(std::ceil(2 * std::log2(2 * pixel) - 1e-6) / 2); }

/// A solid that stops no light and no sight, such as a trigger, has no faces. Every layer stops glow, and may
/// have stopped a viewer who is gone.
std::uint32_t face_mask(const Frame& frame, const FaceSources& sources) {
  std::uint32_t mask =
      sources.glow || (sources.viewers != nullptr && frame.viewers.empty() && frame.explored != nullptr)
          ? all_layers
          : 0;
  for (const Light& light : frame.lights) mask |= light.mask;
  for (const SunLight& sun : frame.suns) mask |= sun.mask;
  for (const VisibilityQuery& viewer : frame.viewers) mask |= sources.viewers != nullptr ? viewer.mask : 0;
  return mask;
}

/// Rounds a box outward to a coarse grid, so that it seldom changes as the camera and the lights move.
Bounds rounded_out(const Bounds& box, double least_step) {
  const double step = std::exp2(std::ceil(std::log2(least_step)));
  // The grid is set off from round numbers, where walls tend to lie.
  const auto below = [&](double value) { return (std::floor(value / step - 0.37) + 0.37) * step; };
  return {{below(box.min.x), below(box.min.y)}, {below(box.max.x) + step, below(box.max.y) + step}};
}

}  // namespace

PlacedFaces WallFaces::place(const FaceSources& sources, const Canvas& canvas,
                             const ParallelFor& parallel_for) {
  if (sources.direct.frame().settings.wall_depth < canvas.pixel / 4) return {};  // Too thin to see.
  const double cell = cell_for(canvas.pixel);
  return prepare(sources, canvas, {cell, 8 * cell}, views_, parallel_for);
}

Color WallFaces::light_at(const FaceSources& sources, Vec point, double texel, Color own) {
  const World& world = sources.direct.world();
  const Frame& frame = sources.direct.frame();
  const double depth = frame.settings.wall_depth;
  if (depth == 0 || depth < texel / 4) return own;
  const std::uint32_t mask = face_mask(frame, sources);
  if (!tools_.finder.in_solid(world, point, mask, frame.settings.floor)) {
    if (texel == 0) return own;
    world.walls_in(around(point, texel / 2).rect(), walls_, {.mask = mask});
    if (walls_.empty()) return own;
  }
  // A point is a pixel that is only just large enough to hide the rounding where two pieces meet.
  const double farthest = std::max(std::abs(point.x), std::abs(point.y)) + 4 * depth;
  const double pixel = texel > 0 ? texel : std::max(farthest * 0x1p-18, 0x1p-24);
  const double cell = cell_for(texel > 0 ? texel : std::max(depth / 256, pixel));
  const Canvas canvas(1, 1, {{1 / pixel, 0}, {0, 1 / pixel}, point, {0.5, 0.5}});
  const PlacedFaces faces = prepare(sources, canvas, {cell, std::max(cell, depth / 2)}, places_, {});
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
      own[c] = scalar::raised(own[c], mean, at.weight, at.floor_cover);
    }
  }
  return own;
}

PlacedFaces WallFaces::prepare(const FaceSources& sources, const Canvas& canvas, Grain grain,
                               Regions& regions, const ParallelFor& parallel_for) {
  DirectLight& direct = sources.direct;
  const Frame& frame = direct.frame();
  // A pixel's foot is within one depth of it, and the light there is blurred over one more. A step may reach
  // for its light past that, but only where the fade has left next to nothing.
  const double depth = frame.settings.wall_depth;
  const double margin = std::min(2 * depth + 4 * grain.cell, most_margin_cells * grain.cell);
  const Bounds view = canvas.world_area();
  const Bounds wide = view.grown(margin);
  const bool has_sight = sources.viewers != nullptr && has_fog(frame);
  const bool has_memory = has_sight && frame.explored != nullptr;
  direct.find(wide, lights_, sources.receiver);
  Bounds lit = sources.glow ? wide : Bounds();
  for (std::size_t light : lights_) lit.enclose(direct.is_sun(light) ? wide : reach_of(direct.lamp(light)));
  viewers_.clear();
  const Bounds seen = has_sight ? sources.viewers->find(wide, viewers_) : Bounds();
  const Bounds shown = has_memory ? wide : has_sight ? seen : lit;
  const Bounds limit = around({0, 0}, 1.5 * coordinate_limit);
  if (!shown.touches(wide) || !wide.touches(limit) || grain.cell > coordinate_limit) return {};
  const Vec size = view.max - view.min;
  const Bounds area = rounded_out(cropped(cropped(shown.grown(margin), wide), limit),
                                  std::max({size.x / 12, size.y / 12, margin / 4, 0x1p-24}));

  const FaceMapKey key{area, grain.cell, face_mask(frame, sources), frame.settings.floor};
  FaceRegion& region = regions.take(key);
  region.update(direct.world(), key, depth, tools_);
  const FaceMap& map = region.map();
  if (map.faces.empty()) return {};
  direct.prepare(lights_, parallel_for);

  table_.reset(map, depth, has_sight, has_memory);
  for (const FaceRegion::Lit& one : region.light(direct, lights_, wide, parallel_for, tools_))
    table_.add_light(one.sills, direct.color(one.light), frame.settings.blend);
  if (sources.glow) table_.add_glow(sources.glow, wide, grain.glow_step);
  if (sources.zones.any_has(ZoneField::light)) table_.dim(sources.zones, frame.settings);
  // Viewers mostly move, so nothing is kept for them. But a face that is wholly seen needs no more of them.
  if (has_sight) sources.viewers->shadows.update(direct.world(), viewers_, parallel_for);
  direct.for_each({}, viewers_.size(), [&](std::size_t i, LightScratch& scratch) {
    const std::size_t viewer = viewers_[i];
    see_sills(map, sources.viewers->lamps[viewer], sources.viewers->shadows[viewer].shadow,
              frame.viewers[viewer].range_softness, table_.wholly_seen(), scratch, sight_);
    table_.add_sight(sight_);
    if (!has_night_vision(frame.viewers[viewer])) return;
    const Light night = sources.viewers->night_lamp(viewer);
    see_sills(map, night, sources.viewers->shadows[viewer].shadow, 0, {}, scratch, sight_);
    table_.add_night_vision(sight_, night.color, sources.zones, frame.settings);
  });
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

FaceRegion& WallFaces::Regions::take(const FaceMapKey& key) {
  ++uses_;
  auto found = std::find_if(slots_.begin(), slots_.end(), [&](auto& at) { return at->region.map() == key; });
  const std::uint64_t idle = (4 * slots_.size() + 4) * (4 * slots_.size() + 4);
  const auto was_just_here = [&](auto& left) { return left.first == key && left.second + idle >= uses_; };
  if (found == slots_.end() && std::none_of(left_.begin(), left_.end(), was_just_here)) {
    // A region that holds most of this one is where the same camera or guard was a moment ago. But the two
    // views of a split screen may be that close, so one that comes back for its region gets a new one.
    const Bounds half{mix(key.area.min, key.area.max, 0.25), mix(key.area.min, key.area.max, 0.75)};
    found = std::find_if(slots_.begin(), slots_.end(), [&](const auto& slot) {
      return slot->region.map().cell == key.cell && cropped(half, slot->region.map().area) == half;
    });
    if (found != slots_.end()) left_[moves_++ % left_.size()] = {(*found)->region.map(), uses_};
  }
  if (found == slots_.end()) {
    // A region that has lain idle for long is one that the camera has left, and its memory can serve again.
    std::size_t bytes = 0;
    std::size_t kept = 0;
    for (; kept < std::min(slots_.size(), most_regions - 1); ++kept) {
      bytes += slots_[kept]->region.bytes();
      if (bytes > most_spare_bytes || slots_[kept]->last_use + idle < uses_) break;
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

}  // namespace sightline::detail::lighting
