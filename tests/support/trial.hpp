// Random edits and queries, answered three ways: by a world that is optimized at random moments, by one
// built from nothing and never optimized, and by brute force.
#pragma once

#include <cstdint>
#include <vector>

#include "support/random_scene.hpp"

namespace sightline::testing {

/// Any wrong answer throws std::runtime_error.
class Trial {
 public:
  Trial(Dice& dice, Terrain terrain) : dice_(dice), scene_(dice, terrain) {}

  void add();
  void optimize() { world_.optimize(); }
  /// Adds, removes, moves, switches or digs something, or optimizes. The world stays small.
  void edit();
  /// Makes that many queries, each with several rays.
  void check(int queries);

 private:
  struct Entry {
    ShapeSpec spec;
    ShapeId id;
  };

  std::vector<Wall> walls_for(const VisibilityQuery& query, const World& fresh,
                              const std::vector<ShapeId>& fresh_ids) const;

  Dice& dice_;
  SceneDice scene_;
  World world_;
  std::vector<Entry> entries_;
};

/// A still scene from a seed, checked before and after optimize(). Returns the number of queries made.
int run_still_trial(std::uint64_t seed);
/// Likewise for a world that is checked after each of its edits.
int run_editing_trial(std::uint64_t seed, int edits);

}  // namespace sightline::testing
