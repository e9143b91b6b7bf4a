// Light among heights, bodies, glass, suns and zones by its definition, traced ray by ray in space. It shares
// no geometry with the library. Lamps have the default falloff and no cone.
#pragma once

#include <optional>

#include "lighting/stage.hpp"

namespace sightline::testing {

class HeightReference {
 public:
  /// Samples each soft light's disc at this many points. The stage must outlive it.
  explicit HeightReference(const Stage& stage, int samples = 600);

  /// At a point in space or, with no height, as the light map shows it.
  Color at(glm::dvec2 point, std::optional<double> height = {}) const;
  /// The mean over a pixel: each of the disc's samples is paired with another point of it.
  Color in_pixel(int x, int y) const;
  /// Whether the edge of a hard shadow, a lid or a zone passes within a pixel and a half of a pixel's centre.
  bool is_near_edge(int x, int y) const;

 private:
  struct Shape {
    ShapeOptions options;
    bool solid;
    std::vector<Segment> walls;
    glm::dvec2 low;
    glm::dvec2 high;

    bool covers(glm::dvec2 point) const;
    bool parts(glm::dvec3 from, glm::dvec3 to) const;
  };
  struct Lamp {
    const Light* light;  // One of these two is set.
    const SunLight* sun;
    std::vector<glm::dvec3> points;  // For a sun, counted from the point that it lights.
  };

  double shown_height(glm::dvec2 point) const;
  Color ambient_at(glm::dvec2 point) const;
  Color passed(const Lamp& lamp, glm::dvec3 point, std::size_t sample) const;
  Color unshadowed(const Lamp& lamp, glm::dvec2 point) const;
  glm::dvec2 to_world(double x, double y) const;

  const Stage& stage_;
  std::vector<Shape> shapes_;
  std::vector<Lamp> lamps_;
};

/// Errors in steps of 1/255, for the worst channel of each point.
class ErrorTally {
 public:
  void add(Color got, Color wanted);
  void add(const ErrorTally& other) {
    errors_.insert(errors_.end(), other.errors_.begin(), other.errors_.end());
  }

  std::size_t count() const { return errors_.size(); }
  double mean() const;
  /// That share of the errors are within this.
  double within(double share) const;

 private:
  std::vector<double> errors_;
};

/// Compares every `step`-th pixel each way. In a stage with no soft light, those near edges are left out.
ErrorTally compare_heights(const Stage& stage, const Picture& picture, int step);

/// 128 by 96, with low and floating walls and solids, bodies, glass, touching boxes, a tile grid and a zone,
/// under lamps or a sun. The seed also picks the awkward cases: a top at a lamp's height, a lamp under a roof
/// or over a lid, and suns at 0, 1 and 90 degrees.
Stage height_stage(int seed, bool soft);
/// The room is `sealed_room`, built of walls and a roof in one of several ways, with lamps and suns outside
/// it.
Stage roofed_stage(int seed);
/// A view of the far corner of a maze with no tops, which has so many rooms each way.
Stage maze_stage(int rooms, float source_angle);

/// The number in an environment variable, for a longer run of a seeded test.
int seeds_to_run(int usual);

}  // namespace sightline::testing
