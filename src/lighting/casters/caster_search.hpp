// Finds the casters between a light and what it shines on.
//
// A sun's rays have no end, and shapes any distance away may stop them. So the search goes toward it in
// rounds, each reaching twice as far, and only from what the rounds before have left lit.
#pragma once

#include "lighting/casters/casters.hpp"

namespace sightline::detail::lighting {

/// The side of a square with some hundreds of the world's walls. It is a power of two, so it seldom changes.
double neighbourhood_of(const WorldSummary& world);

/// Scratch memory for one thread.
class CasterSearch {
 public:
  /// Empties the casters, for points no lower than `lowest`. The arguments must last as long as the search.
  /// Unless it `keeps_flat`, a lamp that has a Shadow gets flat casters only if it has raised ones too.
  void start(const World& world, const LightOrigin& origin, double lowest, Casters& out,
             bool keeps_flat = false);
  /// Leaves out a body whose footprint holds all the points.
  void spare(ShapeId body) { spared_ = body; }
  /// Adds the next round's casters for the points in `receiver`, which is within the last round's. Returns
  /// whether any is new, and there is anything for a mask to show.
  bool next_round(const Bounds& receiver);
  /// Mends a lamp's casters, which one round found for that receiver, after edits to some shapes. No edit may
  /// be WorldChange::structural. It gives just what a new search would, or returns false if one is needed.
  bool follow_edits(const World& world, const LightOrigin& origin, const Bounds& receiver,
                    std::span<const ShapeId> edited, Casters& out);
  bool is_done() const { return reached_ >= last_u_; }

  /// How many shapes and walls have ever been looked at.
  std::size_t work() const { return work_; }

 private:
  /// What the world says of a shape. Many searches meet the same one, so it is kept until the world is
  /// edited.
  struct Shape {
    ShapeId id;
    Revision revision;
    ShapeOptions options;
    ShapeExtent extent;
    bool knows_ring;
    std::vector<Vec> ring;  // As Prisms::whole gives it.
  };

  void aim(const World& world, const LightOrigin& origin, Casters& out);
  void add_shape(ShapeId id, const Rect& area, const RayCone& cone);
  void search_toward_sun(const Bounds& receiver, const RayCone& cone);
  bool search_endless(const Bounds& area, const RayCone& cone);
  void search(const Bounds& area, const RayCone& cone);
  Shape* take(ShapeId id);
  CasterRole role_of(const Shape& shape) const;
  /// Whatever touches an area that has been searched was found then.
  bool is_new(const Bounds& box) const { return !touches_any(box, searched_); }
  void add_wall(const Wall& wall, const Shape& shape, const RayCone& cone, bool is_light_outside);
  void add_skyline(const RayCone& cone);
  void add_solid(Shape& shape, const Rect& area, const RayCone& cone);

  const World* world_ = nullptr;
  LightOrigin origin_{};
  Casters* out_ = nullptr;
  double lowest_ = 0;
  bool keeps_flat_ = false;
  ShapeId spared_;
  Bounds receiver_;
  double reached_ = 0;  // The u that the rounds so far have covered, and the one at which they end.
  double last_u_ = 0;
  std::vector<Bounds> searched_;
  bool has_parted_shapes_ = false;  // Whether the casters of some glass or body may lie apart in the list.
  std::size_t work_ = 0;
  std::vector<Wall> flat_walls_;  // Under a hard sun: those that are waiting for `add_skyline`.
  NearestHits skyline_;
  Revision revision_;
  std::vector<Shape> shapes_;  // A hash table, in which a new shape takes the place of an old one.
  Prisms prisms_;
  std::vector<Wall> walls_;
  std::vector<Wall> own_walls_;
  std::vector<ShapeId> solids_;
};

}  // namespace sightline::detail::lighting
