// The step that gives lights their tables of casters, for a back end that finds shadows pixel by pixel.
#pragma once

#include "lighting/direct/direct_light.hpp"
#include "lighting/tables/caster_table.hpp"

namespace sightline::detail::lighting {

class CasterTables {
 public:
  /// Ids below this are left for a frame's other tables.
  static constexpr std::size_t first_id = 3;

  struct Kept {
    std::uint64_t light_version = 0;
    Receivers receivers;
    Table table;
  };

  /// Brings these compared lights' tables up to date, for points of the canvas: on the floor, at the `raised`
  /// heights, or both. Returns how many lamps' had to be built.
  std::size_t update(const DirectLight& direct, std::span<const std::size_t> lights, const Canvas& canvas,
                     bool has_floor, std::optional<Interval> raised, const ParallelFor& parallel_for);
  const Kept& of(const DirectLight& direct, std::size_t light) const { return kept_[direct.id(light)]; }
  /// How many shapes, walls and bounds have ever been tested.
  std::size_t work() const;

 private:
  std::vector<Kept> kept_;                // By the lights' ids, at some kilobytes each.
  std::shared_ptr<const char> identity_;  // Of the lights whose versions those hold.
  std::vector<std::size_t> stale_;
  std::vector<CasterBinner> binners_;
};

}  // namespace sightline::detail::lighting
