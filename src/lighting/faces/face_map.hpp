// The wall faces in one region of the world: the outline of the union of its solids.
//
// The light on a face is measured along its sill, a line that runs a hair in front of it. A stretch of the
// outline whose sill would lie beyond another wall is no face. Faces that follow one another form a run,
// along which light may be blurred, and a run stops wherever a thin wall touches it. So all the sills of a
// run lie on one connected floor, which is why no light reaches a face from the far side of a wall.
#pragma once

#include "lighting/math/box_grid.hpp"
#include "lighting/shadows/shadow_reader.hpp"
#include "sightline/world.hpp"

namespace sightline::detail::lighting {

/// The cosine of the sharpest outer corner that a run goes round: 35 degrees.
inline constexpr double run_corner_cosine = 0.819;

/// What stops the light within a solid: a stretch of the outline, with the solid on its left, or a thin wall.
struct Barrier {
  Vec from;
  Vec to;
  Vec along;  ///< Of unit length.
  bool solid;
  int face = -1;
};

/// A straight stretch of the outline, with the solid on its left. Its sill is measured all but a hair or so
/// at an inner corner. Cells are laid out along the whole wall, so that they stay put when it is cut.
struct Face : CellLine {
  Face() {}  // NOLINT(modernize-use-equals-default): a vector would first fill it with zeros, slowly

  Vec to;
  double length;
  ShapeId shape;
  std::uint32_t blocks;  ///< The layers on which it hides all that is behind it: none unless it is flat.
  int previous = -1;     ///< In its run.
  int next = -1;
  bool pinched = false;  ///< Whether solids meet in a single point at its end, with floor behind that too.
  int run = -1;
  double start = 0;            ///< How far along its run it starts.
  std::size_t first_cell = 0;  ///< The cells of the whole map are numbered run by run.

  template <class Source>
  bool stops(const Source& light) const {
    return (blocks & light.mask) != 0 && !light.ignore.contains(shape);
  }
};

struct FaceRun {
  int first_face;
  double length;
  bool closed;  ///< Whether it is a ring.
};

/// The faces whose middles lie in one square of the area.
struct FaceGroup {
  Bounds box;
  std::size_t first;  ///< In FaceMap::grouped.
  std::size_t end;
};

/// All that a FaceMap depends on, besides the world.
struct FaceMapKey {
  Bounds area;
  double cell = 0;  ///< About how long a cell is.
  std::uint32_t mask = 0;
  float floor = 0;

  friend bool operator==(const FaceMapKey&, const FaceMapKey&) = default;
};

struct FaceMap : FaceMapKey {
  double touch = 0;  ///< The rounding of floats here. Walls that are this close count as touching.
  double hair = 0;   ///< From a face to its sill.
  std::vector<Barrier> barriers;
  std::vector<Face> faces;
  std::vector<FaceRun> runs;
  std::vector<FaceGroup> groups;
  std::vector<int> grouped;  ///< The faces' numbers, group by group.
  std::size_t cells = 0;
  BoxGrid walls;                              ///< Each wall that the barriers were cut from.
  std::vector<std::uint32_t> first_barriers;  ///< For each of those, and then the count of all.

  /// Visits at least the barriers that touch the box, each once.
  template <class Visit>
  void for_each_barrier(const Bounds& box, const Visit& visit) const {
    walls.for_each(box, [&](std::uint32_t wall) {
      for (std::uint32_t i = first_barriers[wall]; i < first_barriers[wall + 1]; ++i) visit(barriers[i]);
    });
  }
  std::span<const int> faces_of(const FaceGroup& group) const {
    return std::span(grouped).subspan(group.first, group.end - group.first);
  }
  /// The point of a face's sill that is so far along.
  Vec on_sill(const Face& face, double distance) const {
    return face.from + face.along * distance - left_of(face.along) * hair;
  }
};

inline Bounds box_of(const Face& face) { return between(face.from, face.to); }

inline bool passes_within(const Barrier& barrier, Vec point, double distance) {
  return std::abs(perp_dot(barrier.along, point - barrier.from)) <= distance &&
         dot(barrier.along, point - barrier.from) >= -distance &&
         dot(barrier.along, point - barrier.to) <= distance;
}

/// Scratch memory for one thread.
class FaceFinder {
 public:
  void find(const World& world, const FaceMapKey& key, FaceMap& out);
  /// Whether the point is in or on a solid that has faces.
  bool in_solid(const World& world, Vec point, std::uint32_t mask, float floor, ShapeId ignored = {});

 private:
  /// The part of a wall that is within the area.
  struct Stretch {
    Vec from;
    Vec to;
    const Wall* wall;
    std::uint32_t blocks;
  };
  /// Another wall, with x along the one in hand and y to its left.
  struct Neighbour {
    Vec from;
    Vec to;
    std::uint32_t number;
    bool solid;
  };
  /// Which sides of a wall have a solid against them.
  struct Sides {
    bool known = false;
    bool left = false;
    bool right = false;
  };

  void read_walls(const World& world);
  void find_sides(const World& world, const Stretch& stretch, Vec along, Interval part);
  void cut_wall(const World& world, std::uint32_t number);
  void find_neighbours(std::uint32_t number, Vec along, double size);
  void find_cuts(double size);
  bool repeats_earlier_wall(std::uint32_t number, double x) const;
  bool continues_last_wall(std::uint32_t number) const;
  void add_outline(const Stretch& stretch, Vec along, Interval part);
  void add_face(const Stretch& stretch, Barrier barrier, Interval sill);
  void link_faces();
  void number_runs();
  void group_faces();

  FaceMap* map_ = nullptr;
  Sides sides_;  // Of the last part of a wall that was looked at.
  std::vector<Wall> walls_;
  std::vector<ShapeId> solids_;
  std::vector<Stretch> stretches_;
  std::vector<Neighbour> neighbours_;
  std::vector<double> cuts_;
  std::vector<Interval> blind_;
  std::vector<std::uint32_t> starts_;  // Of the faces in each square.
};

}  // namespace sightline::detail::lighting
