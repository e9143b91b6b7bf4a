// Finds the upright sprites in a game's height surface.
//
// In a three-quarter view, a pixel that is some height above the floor stands that far further down the
// screen. So the pixels of one sprite share a foot row, and the rectangle around them can be lit as an
// UprightSprite is. A level surface has another foot row for each of its own, and comes apart into strips.
#pragma once

#include <array>
#include <vector>

#include "lighting/frame/back_end.hpp"
#include "sightline/upright.hpp"

namespace sightline::detail::lighting {

/// A pixel as shaders/feet.frag writes it: its foot row in half pixels, lowest byte first. The floor has 0.
using FootTexel = std::array<std::uint8_t, 4>;

/// Those pixels of a box that have one foot row.
struct UprightPatch {
  PixelBox box;
  int foot;              ///< In half pixels from the top of the screen.
  UprightSprite sprite;  ///< From the centre of the box's first pixel to that of its last.
};

/// Scratch memory.
class UprightPatches {
 public:
  /// `feet` is the screen, top row first. `scale` is pixels for each of the camera's screen units.
  std::span<const UprightPatch> find(const World& world, const Camera& camera, Vec scale,
                                     std::span<const FootTexel> feet, int width);

 private:
  struct FootBox {
    PixelBox box;
    int foot;
  };
  /// The columns whose feet are in a body.
  struct BodyColumns {
    ShapeId body;
    int first;
    int end;
  };

  void find_boxes(std::span<const FootTexel> feet, int width);
  void find_bodies(const World& world, const FootBox& whole);
  void split_among_bodies(const FootBox& whole);
  void add(const FootBox& whole, int first, int end, const BodyColumns* owner);
  glm::vec2 to_world(double x, double y) const;

  Camera camera_;
  Vec scale_{1, 1};
  std::vector<FootBox> boxes_;
  std::vector<ShapeId> solids_;
  std::vector<BodyColumns> bodies_;
  std::vector<UprightPatch> patches_;
};

}  // namespace sightline::detail::lighting
