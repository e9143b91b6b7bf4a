// A light's veil on a canvas: for each pixel, the part of the light that raised shapes let through to the
// floor or the lid that it shows.
#pragma once

#include "lighting/heights/terrain.hpp"

namespace sightline::detail::lighting {

/// Scratch memory for one thread.
class VeilPainter {
 public:
  /// Darkens `veil`, whose tiles that are already dark cost nothing. `area` holds all that the light reaches.
  /// Returns false if no shape takes part, so that the veil is as it was.
  bool paint(const World& world, const Terrain& terrain, const LightOrigin& origin, const Bounds& area,
             const Canvas& canvas, ByteTiles& veil);

  /// How many tiles have ever been worked out pixel by pixel.
  std::size_t tiles_worked() const { return lists_.tiles_worked; }

 private:
  /// A shape within the light's reach.
  struct Nearby {
    const Caster* shape;
    std::size_t number;
    PieceKind kind;
    bool holds_lamp;  ///< Whether it is a solid that rays from the lamp may start in.
  };
  /// A prism or a wall, and how soon the light reaches it.
  struct Part {
    double order;
    const Nearby* owner;
    const Prism* prism;
    const CasterWall* wall;
  };

  bool find_nearby(const World& world, const Bounds& area);
  void paint_surface(const Surface& surface, const Bounds& area, ByteTiles& veil);
  void find_parts(const Nearby& nearby, const Surface& surface, const RayCone& cone);
  void add_part(const Part& part, const Surface& surface);

  const Terrain* terrain_ = nullptr;
  const Canvas* canvas_ = nullptr;
  LightOrigin origin_{};
  DiscMask usable_{};
  double highest_ = 0;  // Of the tops of the nearby shapes that take part in the veil.
  std::vector<Nearby> nearby_;
  std::vector<Part> parts_;
  PieceList pieces_;
  TileLists lists_;
};

}  // namespace sightline::detail::lighting
