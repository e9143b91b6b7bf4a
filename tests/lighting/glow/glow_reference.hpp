// Glow by its definition, with rays among very short pieces of wall, and scenes to try it on. It shares no
// geometry with the library.
#pragma once

#include <optional>
#include <utility>

#include "lighting/height_reference.hpp"

namespace sightline::testing {

/// For stages whose lights have smooth falloff and no cone.
class GlowReference {
 public:
  /// No piece of wall is longer than a pixel. The stage must outlive this.
  explicit GlowReference(const Stage& stage);

  /// The glow alone, at a point of the world.
  Color at(glm::dvec2 point) const;
  /// The same in a pixel, where the brighter side of a wall fades to the darker.
  Color in_pixel(glm::dvec2 centre) const;

 private:
  struct Barrier {
    glm::dvec2 from;
    glm::dvec2 step;
    ShapeId solid;  // None for a thin wall.
    int first_piece;
    int pieces;  // On each side.
  };
  struct Hit {
    double distance;
    int piece;  // -1 for none.
  };

  Hit trace(glm::dvec2 from, glm::dvec2 direction) const;
  std::optional<ShapeOptions> highest_solid_at(glm::dvec2 point) const;
  /// The piece that a ray meets, or the sky, and how much it counts.
  std::pair<int, Color> look(glm::dvec2 from, double angle) const;

  const Stage& stage_;
  HeightReference tints_;
  std::vector<Barrier> barriers_;
  std::vector<Color> given_off_;  // By each piece, and last by the sky.
};

/// In steps of 1/255, for the worst channel.
struct GlowErrors {
  double mean = 0;
  double percentile_99 = 0;
  double mean_glow = 0;
};

/// Compares pictures of the stage with `unlit`, its picture with no glow, plus the reference, at about 2,000
/// pixels.
std::vector<GlowErrors> compare_glow(const Stage& stage, const Picture& unlit,
                                     const std::vector<Picture>& pictures);

/// Coloured boxes, pillars and thin walls, some shining, in a room or in the open, at one of several scales.
/// One in three has heights, bodies, glass and a sun. Without `glowing` it is the same, but for having no
/// bounce, emission or sky.
Stage glow_stage(int seed, bool glowing = true);

/// A dark, sealed room in glaring surroundings.
struct SealedGlowRoom {
  Stage stage;
  std::vector<glm::dvec2> outline;  ///< On the screen.

  /// Whether the point is inside, and not within a fiftieth of a pixel of the outline.
  bool holds(glm::dvec2 point) const;
};
SealedGlowRoom sealed_glow_room(int seed);

/// Rooms of 320 by 240 with doorways, pillars, crates and a lamp each, of which 1280 by 720 is in view.
Stage glow_rooms(int columns, int rows);

}  // namespace sightline::testing
