// Light among heights, bodies, glass, mist, suns and zones, and the air, by its definition, traced ray by ray
// in space. It shares no geometry with the library. Lamps have a ramp or the default falloff, and no cone.
#pragma once

#include <optional>

#include "lighting/stage.hpp"

namespace sightline::testing {

class HeightReference {
 public:
  /// Samples each soft light's disc at this many points. The stage must outlive it.
  explicit HeightReference(const Stage& stage, int samples = 600);

  /// At a point in space or, with no height, as the light map shows it.
  Color at(glm::dvec2 point, std::optional<double> height = {}, std::uint32_t receiver = 1) const;
  /// Each source is dimmed by that part of the cosine between it and the normal.
  Color on_surface(glm::dvec3 point, glm::dvec3 normal, float shading, std::uint32_t receiver) const;
  /// Over a point of the floor, by the stage's camera.
  Color air_at(glm::dvec2 point, int steps = 96) const;
  /// What the glass and the mist let through along a level ray on the floor.
  Color sky_tint(glm::dvec2 from, glm::dvec2 direction) const;
  /// A field of the zones, over the value outside them.
  enum class Zoned : std::uint8_t { ambient, light, haze };
  Color zoned(Zoned field, glm::dvec3 point) const;
  Color zoned_in_pixel(Zoned field, int x, int y) const;
  /// That of a lid, or else of the floor.
  double shown_height(glm::dvec2 point) const;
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
    Color mist_tint(glm::dvec3 from, glm::dvec3 to, double length) const;
  };
  struct Lamp {
    const Light* light;  // One of these two is set.
    const SunLight* sun;
    std::vector<glm::dvec3> points;  // For a sun, counted from the point that it lights.

    std::uint32_t receivers() const { return light != nullptr ? light->receivers : sun->receivers; }
  };

  Color passed(const Lamp& lamp, glm::dvec3 point, std::size_t sample, bool through_mist = true) const;
  /// Adds one source's light to that of the others, by the stage's `blend`.
  void blend_in(Color& total, Color light) const;
  Color direct(glm::dvec3 point, std::uint32_t receiver, glm::dvec3 normal = {}, float shading = 0) const;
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

/// The greatest mean and 99th percentile among many scenes' errors.
class WorstErrors {
 public:
  /// Takes in a scene's errors, and says whether they are within the bounds for soft light. If not, it prints
  /// them.
  bool are_soft(const ErrorTally& errors);
  void print() const;

 private:
  glm::dvec2 worst_{0, 0};
};

/// Compares every `step`-th pixel each way. In a stage with no soft light, those near edges are left out.
ErrorTally compare_heights(const Stage& stage, const Picture& picture, int step, int samples = 600);

/// 128 by 96, with low and floating walls and solids, bodies, glass, touching boxes, a tile grid and a zone,
/// under lamps or a sun. The seed also picks the awkward cases: a top at a lamp's height, a lamp under a roof
/// or over a lid, and suns at 0, 1 and 90 degrees.
Stage height_stage(int seed, bool soft);
/// A height stage with mist, a second source, a ramp, receivers, zones of darkness and haze, and for some
/// seeds a raised floor, the `brightest` blend or a squashed camera.
Stage storey_stage(int seed, bool soft);
/// The room is `sealed_room`, built of walls and a roof in one of several ways, with lamps and suns outside
/// it.
Stage roofed_stage(int seed);
/// A lamp is shut in a cellar, and someone stands in the haze upstairs. The camera is squashed and shows the
/// upper floor, so all is dark.
Stage cellar_stage(int seed);
/// A view of the far corner of a maze with no tops, which has so many rooms each way.
Stage maze_stage(int rooms, float source_angle);

/// The number in an environment variable, for a longer run of a seeded test.
int seeds_to_run(int usual);

}  // namespace sightline::testing
