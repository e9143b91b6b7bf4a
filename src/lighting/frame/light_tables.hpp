// The step that gives lights and viewers their tables, for a back end whose shaders place and draw shadows.
// A table is in the world's coordinates, so that of a still lamp outlasts any scrolling.
#pragma once

#include "lighting/direct/direct_light.hpp"
#include "lighting/fog/viewer.hpp"
#include "lighting/tables/caster_table.hpp"
#include "lighting/tables/sliver_table.hpp"

namespace sightline::detail::lighting {

class LightTables {
 public:
  /// Ids below this are left for a frame's other tables.
  static constexpr std::size_t first_id = 8;

  struct Kept {
    std::uint64_t source_version = 0;
    bool has_casters = false;  ///< If not, it has slivers.
    Receivers receivers;
    Table table;
  };

  /// Starts a frame, for points of the canvas: on the floor, at the `raised` heights, or both.
  void start(const DirectLight& direct, const Canvas& canvas, bool has_floor, std::optional<Interval> raised);
  /// Asks for a light's casters, or for the slivers of its shadow. Whichever it is must have been prepared.
  /// Returns false if its table is right already.
  bool want_light(const DirectLight& direct, std::size_t light, bool casters);
  void want_viewer(const Viewers& viewers, std::size_t viewer);
  /// Makes the tables that have been asked for.
  void build(const DirectLight& direct, const ParallelFor& parallel_for);

  const Kept& of_light(const DirectLight& direct, std::size_t light) const {
    return kept_[2 * direct.id(light)];
  }
  const Kept& of_viewer(const Viewers& viewers, std::size_t viewer) const {
    return kept_[2 * viewers.shadows.slot_of(viewer) + 1];
  }
  /// How many shapes, walls and bounds have ever been tested.
  std::size_t work() const;

 private:
  struct Job {
    std::size_t kept;
    std::size_t light;
    const Shadow* shadow;  // Null for casters.
  };
  struct Scratch {
    CasterBinner binner;
    std::vector<Sliver> fan;
  };

  bool want(const Job& job, std::uint64_t version, const Light* lamp);

  std::vector<Kept> kept_;  // For each light's id and each viewer's slot, at some kilobytes each.
  std::shared_ptr<const char> identity_;  // Of the lights whose versions those hold.
  Receivers view_;
  std::vector<Job> jobs_;
  std::vector<Scratch> scratch_;
};

}  // namespace sightline::detail::lighting
