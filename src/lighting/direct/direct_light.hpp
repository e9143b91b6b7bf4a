// The light that comes straight from lamps and suns. Everything but the kernels that fill a canvas asks for
// it here: glow, wall faces, sprites and the meter.
#pragma once

#include <utility>

#include "lighting/casters/caster_search.hpp"
#include "lighting/direct/spot_block.hpp"
#include "lighting/lamps/lamp.hpp"
#include "lighting/math/box_grid.hpp"
#include "lighting/shadows/shadow_cache.hpp"

namespace sightline::detail::lighting {

/// Lights are numbered as the frame lists them: the lamps, and then the suns.
class DirectLight {
 public:
  /// Scratch memory for one thread.
  class Scratch {
   public:
    Scratch();
    Scratch(Scratch&& other) noexcept;
    Scratch& operator=(Scratch&& other) noexcept;
    ~Scratch();

    /// How many shapes, walls and bounds have ever been tested.
    std::size_t work() const;

   private:
    friend class DirectLight;
    struct Memory;
    Memory& memory();
    CasterSearch& search();

    std::unique_ptr<Memory> memory_;
  };

  /// Besides those of the lamps in use, so many lists of casters are kept, at some kilobytes each.
  static constexpr std::size_t most_caster_lists = 512;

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
  Color color(std::size_t light) const {
    return is_sun(light) ? sun(light).color * sun(light).intensity
                         : lamp(light).color * lamp(light).intensity;
  }

  /// Replaces `out` with the lights that shine and may reach the area, in order. Any thread may ask.
  void find(const Bounds& area, std::vector<std::size_t>& out) const;
  /// Brings these lights up to date with the world. Returns how many shadows had to be built.
  std::size_t prepare(std::span<const std::size_t> lights, const ParallelFor& parallel_for);

  // The rest are for lights that have been prepared since the last update or edit. Any thread may ask.

  /// A number above 0 that no other of these lights has had. It changes with all that `shine` depends on: the
  /// light itself, but for its colour and intensity, and the shapes in its reach.
  std::uint64_t version(std::size_t light) const { return kept_[light].version; }
  /// True only if `shine` gives spots in the area just what it did at that version.
  bool is_as_it_was(std::size_t light, std::uint64_t version, const Bounds& area) const;
  /// Tells these lights, and so their versions, from those of any other field for as long as it is held.
  const std::shared_ptr<const char>& identity() const { return identity_; }
  /// Where a lamp reaches among flat shapes. It knows nothing of raised ones, so if one of those cuts the
  /// disc it is everywhere, and flat shapes are casters like the rest.
  const CachedShadow& shadow(std::size_t light) const {
    return kept_[light].disc.is_cut_by_raised() ? *kept_[light].open_shadow : shadows_[light];
  }
  LightOrigin origin(std::size_t light) const;
  /// All the casters in a lamp's reach. Null for a light that reaches so far that they must be searched for.
  const Casters* casters(std::size_t light) const {
    return kept_[light].has_casters ? kept_[light].casters.get() : nullptr;
  }
  /// False if raised shapes plainly take nothing from the light.
  bool may_be_masked(std::size_t light) const {
    return is_sun(light) || (casters(light) != nullptr ? !casters(light)->is_clear() : summary_.raised > 0);
  }
  /// Whether a lamp's light is just its share among flat shapes, times its falloff and cone.
  bool is_plain(std::size_t light) const { return !may_be_masked(light) && !lamp(light).texture; }
  /// For SpotBlock::take.
  double spread() const { return spread_; }

  /// Sets each of `out` to the part of the light, in each channel, that reaches that one of the spots: all of
  /// the formula but `color`. It is the mean over a square pixel of the given size, or the value at the very
  /// point if that is 0. Spots that follow each other should lie near each other.
  /// A caller that has a lamp's share among flat shapes at each spot already may give those as `shares`.
  void shine(std::size_t light, std::span<const Spot> spots, double pixel, std::span<Color> out,
             Scratch& scratch, std::span<const float> shares = {}) const;
  /// The same for spots that have been laid out already, as saves time if several lights shine on them.
  /// Returns false, and may leave `out` unset, if none is lit.
  bool shine(std::size_t light, const SpotBlock& spots, BlockLight& out, Scratch& scratch) const;

 private:
  static constexpr std::size_t most_edits = 16;

  /// What a light's version stands for.
  struct Kept {
    Light lamp;
    SunLight sun;
    bool is_sun = false;
    ShadowQuality quality = ShadowQuality::hard;
    double neighbourhood = 0;  // These two change only how results are rounded.
    double spread = 0;
    ShiningDisc disc;  // Whole if the world has no raised shapes.
    std::unique_ptr<CachedShadow> open_shadow;
    Revision revision;
    std::uint64_t update = 0;  // The latest in which the light was compared with this.
    std::uint64_t version = 0;
    /// The version before, if the lamp differs from that only by edits in these boxes, none of which was
    /// WorldChange::structural. Otherwise 0.
    std::uint64_t edited_version = 0;
    std::vector<Rect> edits;
    std::unique_ptr<Casters> casters;
    bool has_casters = false;  // Whether those are up to date.
  };

  /// Gives the light a new version if it, or the world in its reach, differs from what is kept.
  void compare(std::size_t light);
  void measure_world();
  bool update_disc(std::size_t light);
  bool list_edits(Revision since, const Rect& reach, std::vector<Rect>& out);
  std::unique_ptr<Casters> take_caster_list(std::size_t light);

  std::shared_ptr<const char> identity_ = std::make_shared<char>();
  const World* world_ = nullptr;
  const Frame* frame_ = nullptr;
  ShadowQuality quality_ = ShadowQuality::hard;
  std::uint64_t updates_ = 0;
  std::uint64_t versions_ = 0;
  WorldSummary summary_;
  double neighbourhood_ = unlimited_range;
  double spread_ = unlimited_range;
  std::vector<Wall> walls_;
  std::unique_ptr<ShadowBuilder> open_builder_;
  BoxGrid reaches_;  // Of the lamps.
  ShadowCache shadows_;
  std::vector<Kept> kept_;
  std::vector<std::size_t> holders_;  // The lamps that have lists of casters,
  std::size_t next_holder_ = 0;       // and the next to be asked to give its own up.
  Revision changes_span_[2];          // The moments between which the changes lie.
  bool knows_changes_ = false;
  std::vector<WorldChange> changes_;
  std::vector<std::size_t> lamps_;
  std::vector<std::size_t> stale_;
  std::vector<Scratch> scratch_;
};

}  // namespace sightline::detail::lighting
