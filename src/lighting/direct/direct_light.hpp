// The light that comes straight from lamps and suns. Everything but the kernels that fill a canvas asks for
// it here: glow, wall faces, sprites and the meter.
#pragma once

#include "lighting/casters/caster_search.hpp"
#include "lighting/direct/spot_block.hpp"
#include "lighting/lamps/lamp.hpp"
#include "lighting/math/box_grid.hpp"
#include "lighting/shadows/shadow_cache.hpp"
#include "lighting/shadows/shadow_reader.hpp"

namespace sightline::detail::lighting {

/// Memory for one thread that works out light.
struct LightScratch {
  LightScratch() {}  // NOLINT(modernize-use-equals-default): that would fill its 100 kB of lists with zeros

  // These are for the caller.
  SpotBlock block;
  BlockLight light;
  alignas(32) float sums[7][SpotBlock::most];
  std::vector<Spot> spots;
  std::vector<Color> colors;
  std::vector<std::size_t> numbers;
  // `DirectLight::shine` uses the rest.
  ShadowReader reader;
  /// For each place: where it is from the lamp, in ranges, and what the lamp gives it before raised shapes.
  alignas(32) float ahead[SpotBlock::most + most_lanes];
  alignas(32) float aside[SpotBlock::most + most_lanes];
  alignas(32) float shares[SpotBlock::most + most_lanes];
  Passed passed[SpotBlock::most / cell_points];
  CasterSearch search;
  Casters found;
  Occlusion occlusion;
  std::vector<std::uint32_t> chosen;
};

/// Lights are numbered as the frame lists them: the lamps, and then the suns.
class DirectLight {
 public:
  /// Starts a frame, which must be valid and last until the next call. `same_lamps` promises that its lamps
  /// differ from the last frame's in nothing but colour and intensity.
  void update(const World& world, const Frame& frame, bool same_lamps = false);

  const World& world() const { return *world_; }
  const Frame& frame() const { return *frame_; }
  std::size_t count() const { return frame_->lights.size() + frame_->suns.size(); }
  bool is_sun(std::size_t light) const { return light >= frame_->lights.size(); }
  const Light& lamp(std::size_t light) const { return frame_->lights[light]; }
  const SunLight& sun(std::size_t light) const { return frame_->suns[light - frame_->lights.size()]; }
  /// Times the intensity.
  Color color(std::size_t i) const {
    return is_sun(i) ? sun(i).color * sun(i).intensity : lamp(i).color * lamp(i).intensity;
  }
  /// A small number that follows a still lamp wherever it moves in the list, under which to keep its results.
  std::size_t id(std::size_t light) const {
    return is_sun(light) ? 2 * (light - frame_->lights.size()) + 1 : 2 * shadows_.slot_of(light);
  }

  /// Replaces `out` with the lights that shine on such a receiver and may reach the area, in order. Any
  /// thread may ask.
  void find(const Bounds& area, std::vector<std::size_t>& out, std::uint32_t receiver = 1) const;
  /// Brings these lights up to date with the world. Returns how many shadows had to be built.
  std::size_t prepare(std::span<const std::size_t> lights, const ParallelFor& parallel_for) {
    prepare_casters(lights, parallel_for);
    return prepare_shadows(lights, parallel_for);
  }
  /// The two halves of that. After the first, only `shadow` and `shine` may not be used.
  void prepare_casters(std::span<const std::size_t> lights, const ParallelFor& parallel_for);
  std::size_t prepare_shadows(std::span<const std::size_t> lights, const ParallelFor& parallel_for);
  /// Calls `work(item, scratch)` for each item, on the game's threads.
  template <class Work>
  void for_each(const ParallelFor& parallel_for, std::size_t items, const Work& work) {
    while (scratch_.size() < task_count(parallel_for, items))
      scratch_.push_back(std::make_unique<LightScratch>());
    for_each_item(parallel_for, items, [&](std::size_t i, std::size_t task) { work(i, *scratch_[task]); });
  }
  /// How many shapes, walls and bounds have ever been tested.
  std::size_t work() const;

  // The rest are for lights that have been prepared since the last update or edit. Any thread may ask.

  /// A number above 0 that no other of these lights has had. It changes with all that `shine` depends on: the
  /// light itself, but for its colour and intensity, and the shapes in its reach.
  std::uint64_t version(std::size_t light) const { return kept(light).version; }
  /// True only if `shine` gives spots in the area just what it did at that version.
  bool is_as_it_was(std::size_t light, std::uint64_t version, const Bounds& area) const;
  /// Tells these lights, and so their versions, from those of any other field for as long as it is held.
  const std::shared_ptr<const char>& identity() const { return identity_; }
  const LightOrigin& origin(std::size_t light) const { return kept(light).origin; }
  /// Where a light reaches among flat shapes. For a sun, and for a lamp whose disc a raised shape cuts, that
  /// is everywhere, and flat shapes are casters like the rest.
  const Shadow& shadow(std::size_t i) const { return origin(i).has_shadow ? shadows_[i].shadow : open_; }
  /// All the casters in a lamp's reach. Null for a light that reaches so far that they must be searched for.
  const Casters* casters(std::size_t light) const { return kept(light).casters.get(); }
  /// False if raised shapes plainly take nothing from the light.
  bool may_be_masked(std::size_t light) const {
    return is_sun(light) || (casters(light) != nullptr ? !casters(light)->is_clear() : summary_.raised > 0);
  }
  /// Whether it needs a shadow mask on a canvas.
  bool has_mask(std::size_t light) const { return may_be_masked(light) || lamp(light).texture; }
  /// Whether the light is just a lamp's share among flat shapes, times its falloff and cone.
  bool is_plain(std::size_t light) const { return !has_mask(light) && lamp(light).ramp.empty(); }
  /// Whether a lamp reaches so few walls that all can be looked at.
  bool is_local(std::size_t light) const { return !is_sun(light) && lamp(light).range <= neighbourhood_; }
  /// For SpotBlock::take.
  double spread() const { return spread_; }

  /// Sets `out` to the part of the light, in each channel, that reaches each of the spots: all of the formula
  /// but `color`. Returns false, and may leave `out` unset, if none is lit.
  bool shine(std::size_t light, const SpotBlock& spots, BlockLight& out, LightScratch& scratch) const;
  /// The same for a plain list, in which spots that follow each other should lie near each other. Each stands
  /// for a square pixel of the given size, which may be 0. A caller that has a lamp's share among flat shapes
  /// at each spot already may give those as `shares`. Places are rounded to about a millionth of `extent`.
  void shine(std::size_t light, std::span<const Spot> spots, double pixel, std::span<Color> out,
             LightScratch& scratch, const float* shares = nullptr, double extent = 1024) const;

 private:
  /// What a light's version stands for.
  struct Kept {
    Light lamp;
    SunLight sun;
    std::array<double, 3> grain{};  // The quality, and two lengths that change only how results are rounded.
    LightOrigin origin{};
    ShiningDisc disc;  // Whole if the world has no raised shapes.
    Revision revision;
    std::uint64_t update = 0;  // The latest in which the light was compared with this.
    std::uint64_t version = 0;
    /// The version before, if the light differs from that only by edits in these boxes, none of which was
    /// WorldChange::structural. Otherwise 0.
    std::uint64_t edited_version = 0;
    std::vector<Rect> edits;
    std::vector<ShapeId> edited;  ///< For a lamp, the shapes of those edits.
    std::unique_ptr<Casters> casters;
  };

  const Kept& kept(std::size_t light) const { return kept_[id(light)]; }
  void measure_world();
  bool compare(std::size_t light, Kept& kept);
  bool has_raised_wall(const LightOrigin& lamp);
  bool list_edits(Revision since, const Rect& reach, Kept& kept);

  std::shared_ptr<const char> identity_ = std::make_shared<char>();
  const World* world_ = nullptr;
  const Frame* frame_ = nullptr;
  ShadowQuality quality_ = ShadowQuality::hard;
  std::uint64_t updates_ = 0;
  std::uint64_t versions_ = 0;
  WorldSummary summary_;
  double neighbourhood_ = unlimited_range;
  double spread_ = unlimited_range;
  BoxGrid reaches_;  // Of the lamps.
  ShadowCache shadows_;
  Shadow open_{{}, {}, {}, true};
  std::vector<Kept> kept_;  // By id.
  std::pair<Revision, Revision> changes_span_;
  bool knows_changes_ = false;
  std::vector<WorldChange> changes_;
  std::vector<Wall> walls_;
  std::vector<std::size_t> lamps_;
  std::vector<std::size_t> stale_;
  std::vector<std::unique_ptr<LightScratch>> scratch_;
};

}  // namespace sightline::detail::lighting
