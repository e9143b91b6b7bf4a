// Wall faces by their definition in docs/reference.md, a point at a time. It shares no geometry with the
// library, and takes the light on the outline from the traced Reference.
#pragma once

#include <functional>

#include "lighting/reference.hpp"

namespace sightline::testing {

/// For flat stages with no viewers, whose solids may overlap but do not lie flush.
class FaceReference {
 public:
  /// The stage must outlive it.
  /// `sill_light` gives the light on the floor, without the ambient. The default is that of the stage's
  /// lamps.
  explicit FaceReference(const Stage& stage, const std::function<Color(glm::dvec2)>& sill_light = {});

  /// What the faces give a point inside a solid, without the ambient.
  Color at(glm::dvec2 point) const;
  bool in_solid(glm::dvec2 point) const;
  double distance_to_walls(glm::dvec2 point) const;

 private:
  /// A stretch of the outline with the solid on its left, or a thin wall.
  struct Side {
    glm::dvec2 from;
    glm::dvec2 to;
    bool solid;
    int previous = -1;
    int next = -1;
    std::vector<Color> light{};  // At even steps along it.
  };

  /// For the run that ends with that side, if it ends in a step. `plain` has the light before any was raised.
  void fill_step(const std::vector<Side>& plain, int end);
  void add_sides(const Wall& wall, const std::vector<Wall>& walls);
  bool is_clear(glm::dvec2 from, glm::dvec2 to) const;
  bool in_wedge(const Side& side, glm::dvec2 point) const;
  Color carried(int side, double foot, double depth) const;
  Color spilled(int side, glm::dvec2 corner, glm::dvec2 point) const;

  const Stage& stage_;
  std::vector<Side> sides_;
};

/// A room of thin walls, with boxes pressed against both sides, and every light and viewer outside.
struct SealedRoom {
  explicit SealedRoom(int seed);

  /// Whether all of the square that reaches this far round the point, along any axes, is in the room.
  bool holds(glm::vec2 point, float reach) const;
  /// How many pixels that depend only on the inside of the room are not black. Adds how many there are.
  int leaks_in(const Picture& picture, int& checked) const;

  Stage stage;
  std::vector<glm::vec2> corners;
};

/// SIGHTLINE_SEALED_ROOMS, if that is set.
int sealed_room_count(int otherwise);

}  // namespace sightline::testing
