// Where the light of one lamp, or the sight of one viewer, reaches. It is in the world's coordinates, and
// depends on the walls and on the lamp's place and size: never on its colour, nor on the camera.
#pragma once

#include "lighting/shadows/penumbra.hpp"
#include "sightline/light.hpp"

namespace sightline::detail::lighting {

inline float height_of(const Light& light) { return light.height > 0 ? light.height : light.range / 4; }

/// A ramp ends at the range as if there were no falloff.
inline Falloff falloff_of(const Light& light) { return light.ramp.empty() ? light.falloff : Falloff::none; }

/// All that a shadow depends on, besides the world.
struct ShadowKey {
  /// For the polygon of the centre. Its walls are only flat shapes, or for a sampled lamp all that reach its
  /// height. A soft shadow has no cone, which is then applied to each pixel.
  VisibilityQuery query{.range = 0};
  float source_radius = 0;
  ShadowQuality quality = ShadowQuality::hard;
  bool sampled = false;  ///< Whether a soft shadow is made of several polygons, in place of slivers.

  bool soft() const { return source_radius > 0; }
  /// The least kind of edit that can change the shadow.
  ChangeKind least_change() const {
    return query.bodies       ? ChangeKind::looks
           : query.height > 0 ? ChangeKind::floating
                              : ChangeKind::structural;
  }
  /// Holds every wall that can change the shadow.
  Rect reach() const { return around(widen(query.eye), double{query.range} + source_radius).rect(); }
  friend bool operator==(const ShadowKey&, const ShadowKey&) = default;
};

ShadowKey shadow_key(const Light& light, ShadowQuality quality, bool sampled);
/// The polygon reaches a little past the range, unless `sampled`.
ShadowKey shadow_key(const VisibilityQuery& viewer, bool sampled);

/// The light's `share` is 1 inside the outline, plus the slivers. If sampled, it is the outlines' mean.
struct Shadow {
  /// Each is its eye, and then its vertices. There is one at most, unless sampled.
  std::vector<OutlinePoint> outlines;
  std::vector<std::size_t> outline_ends;  ///< If sampled, where in `outlines` each one ends.
  std::vector<Sliver> slivers;
  bool open = false;  ///< Whether no wall is in reach, so that the share is 1 all through the range.
};

/// Scratch memory for one thread.
class ShadowBuilder {
 public:
  void build(const World& world, const ShadowKey& key, Shadow& out);

 private:
  void add_samples(const World& world, const ShadowKey& key, Shadow& out);

  VisibilityQuery query_;
  VisibilityPolygon polygon_;
  VisibilityPolygon sample_;
  PenumbraBuilder penumbras_;
};

}  // namespace sightline::detail::lighting
