// The step that adds suns to a frame's lights, and gives each light its veil: what raised shapes and its own
// texture let through. A frame with none of those pays nothing for it.
#pragma once

#include "lighting/frame/light_list.hpp"
#include "lighting/heights/veil.hpp"

namespace sightline::detail::lighting {

class Veils {
 public:
  /// Returns the lamps, which `list` has placed, and then the suns.
  std::span<const PlacedLight> add(const DirectLight& direct, const Canvas& canvas, ShadowForm form,
                                   LightList& list, std::span<const PlacedLight> lamps,
                                   const ParallelFor& parallel_for);

  /// How many tiles have ever been worked out pixel by pixel.
  std::size_t tiles_worked() const;

 private:
  /// All that a veil depends on.
  struct Key {
    Light lamp;  // With no colour or intensity, like the sun.
    SunLight sun;
    ShadowQuality quality = ShadowQuality::hard;
    std::uint64_t version =
        0;  // Of a lamp's shadow, which any edit in its reach rebuilds, or of the terrain.
    Bounds area;
    Canvas canvas;

    friend bool operator==(const Key&, const Key&) = default;
  };
  struct Cached {
    Key key;
    bool veiled = false;
    ByteTiles image;
  };

  void update_terrain(const DirectLight& direct, const Canvas& canvas, LightList& list);
  void add_suns(const Frame& frame, const Canvas& canvas, ShadowForm form);
  void paint(const World& world, const PlacedLight& light, bool has_terrain, VeilPainter& painter,
             Cached& cached) const;

  Territory territory_;
  Terrain terrain_;
  std::uint64_t terrain_version_ = 0;
  std::vector<const SunLight*> suns_;  // Those that shine.
  // A sun's shadow is the whole canvas.
  std::vector<Sliver> sun_fan_;
  std::vector<PlacedEdge> sun_edges_;
  std::vector<PlacedSliver> sun_slivers_;
  std::vector<PlacedLight> placed_;
  // One for each light in view, at up to a few bytes for each pixel that it reaches.
  std::vector<Cached> cached_;
  std::vector<VeilPainter> painters_;
};

}  // namespace sightline::detail::lighting
