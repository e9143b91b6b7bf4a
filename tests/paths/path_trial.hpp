// Random edits and paths on one world, judged by brute force. The tests and a fuzzer share it.
#pragma once

#include <sightline/paths.hpp>
#include <string>

#include "support/random_scene.hpp"

namespace sightline::testing {

/// Each check returns what was wrong, or nothing.
class PathTrial {
 public:
  PathTrial(Dice& dice, Terrain terrain);

  void edit();
  std::string check_point();
  std::string check_circle();
  /// `nearest`, `distances` and `find_cover`, against `find`.
  std::string check_others();

  int paths_that_turned() const { return turned_; }

 private:
  /// Chooses a query whose start is clear, and its walls. Returns false if it finds none.
  bool choose(float radius);
  bool fits(glm::vec2 place) const;
  /// Also asks a finder that has kept nothing, and with limits on each side of the length.
  std::string find(glm::vec2 to);
  std::string described(const std::string& fault, glm::vec2 to) const;
  /// How far rounding may move the path's points.
  double rounding() const;

  Dice& dice_;
  SceneDice scene_;
  World world_;
  std::vector<ShapeId> shapes_;
  PathFinder finder_;
  PathQuery query_;
  std::vector<Segment> walls_;
  Path path_;
  int turned_ = 0;
};

}  // namespace sightline::testing
