// The light map by its definition, traced ray by ray. It shares no geometry with the library.
#pragma once

#include "lighting/stage.hpp"

namespace sightline::testing {

class Reference {
 public:
  /// Samples each soft light's disc at this many points. The stage must outlive it.
  explicit Reference(const Stage& stage, int samples = 1024);

  struct Value {
    Color light;
    bool penumbra = false;  ///< Whether some light's `share` is neither 0 nor 1.
  };
  /// At a point of the world.
  Value at(glm::dvec2 point) const;
  /// The mean over a pixel: each of the disc's samples is paired with another point of it.
  Value in_pixel(int x, int y) const;
  /// Whether nothing but smooth shading happens within 1.5 pixels of a pixel's centre.
  bool away_from_edges(int x, int y) const;

 private:
  struct Lamp {
    Light light;
    glm::dvec2 centre;
    std::vector<glm::dvec2> source;  // The samples that the centre sees.
  };

  glm::dvec2 to_world(double x, double y) const;
  Value trace(glm::dvec2 point, glm::dvec2 across, glm::dvec2 down) const;

  const Stage& stage_;
  std::vector<Wall> walls_;
  std::vector<Lamp> lamps_;
};

/// In steps of 1/255, for the worst channel.
struct Errors {
  double mean = 0;
  int penumbra_pixels = 0;
  double penumbra_99th = 0;  ///< 99% of the penumbra's pixels are within this.
  double worst = 0;
};

/// Compares pictures of the stage with the reference's mean over every `step`-th pixel each way.
std::vector<Errors> compare(const Stage& stage, const std::vector<Picture>& pictures, int step);
/// Compares `light_at` with the reference, near the centres of those pixels.
Errors compare_light_at(const Stage& stage, int step);

}  // namespace sightline::testing
