// Random edits and queries, answered three ways: by a world that is optimized at random moments, by one
// built from nothing and never optimized, and by brute force.
#pragma once

#include <cstdint>
#include <vector>

#include "support/brute_rays.hpp"
#include "support/random_scene.hpp"

namespace sightline::testing {

/// Any wrong answer throws std::runtime_error.
class Trial {
 public:
  Trial(Dice& dice, Terrain terrain, bool has_heights)
      : dice_(dice), scene_(dice, terrain), has_heights_(has_heights) {}

  void add();
  void optimize() { world_.optimize(); }
  /// Adds, removes, moves, switches, raises or digs something, or optimizes. The world stays small.
  void edit();
  /// Makes that many queries, each with several rays.
  void check(int queries);

 private:
  struct Entry {
    ShapeSpec spec;
    ShapeId id;
  };

  /// The same shapes in a world of their own.
  struct Fresh {
    World world;
    std::vector<ShapeId> ids;
  };

  std::vector<Prism> all_prisms(const Fresh& fresh) const;
  glm::vec2 some_point(const std::vector<Prism>& prisms);
  void check_sight(const VisibilityQuery& query, const VisibilityPolygon& seen,
                   const std::vector<Prism>& taken, const std::vector<Prism>& all);
  void check_touch(const VisibilityQuery& query, const World& fresh, const ShapeSet& fresh_ignore,
                   const std::vector<Prism>& taken);

  Dice& dice_;
  SceneDice scene_;
  bool has_heights_;
  World world_;
  std::vector<Entry> entries_;
};

/// A still scene from a seed, checked before and after optimize(). Every other run of seven seeds has heights
/// and materials. Returns the number of queries made.
int run_still_trial(std::uint64_t seed);
/// Likewise for a world that is checked after each of its edits.
int run_editing_trial(std::uint64_t seed, int edits);

}  // namespace sightline::testing
