// The light that one lamp, or the sight that one viewer, gives each cell of the faces that it reaches.
//
// A shadow is a sum of triangles, and a sill is a line. So in place of asking about each cell, the sill is
// clipped to each triangle, which also gives exactly how much of a cell the edge of a shadow covers.
#pragma once

#include "lighting/direct/ray_bundle.hpp"
#include "lighting/faces/face_map.hpp"

namespace sightline::detail::lighting {

/// All of a light but `color * intensity`, on some faces.
struct SillLight {
  std::vector<int> faces;
  /// For each face in turn, a value for each cell; or if it is coloured, the reds, the greens and the blues.
  std::vector<float> values;
  bool coloured = false;
};

/// The sides of eight triangles, each as a plane that is negative only well outside.
struct TriangleSides {
  float x[3][most_lanes];
  float y[3][most_lanes];
  float at_origin[3][most_lanes];
};

/// Scratch memory for one thread.
class SillTracer {
 public:
  // Each of these replaces `out`. A shadow is the light's own, and up to date.

  void trace_lamp(const World& world, const FaceMap& map, const Light& light, const CachedShadow& shadow,
                  SillLight& out);
  void trace_sun(const World& world, const FaceMap& map, const SunLight& sun, ShadowQuality quality,
                 SillLight& out);
  /// With no veil and no texture, as for a viewer. Faces whose entry in `skipped` is not 0 are left out, and
  /// it may be empty.
  void trace_flat(const FaceMap& map, const Light& light, const Shadow& shadow, double source_radius,
                  float range_softness, std::span<const std::uint8_t> skipped, SillLight& out);

 private:
  /// Relative to the light, and wound from +x toward +y.
  struct Triangle {
    Vec apex;
    Vec first;  // From the apex.
    Vec second;
    const Sliver* sliver;  // Null if its value is 1.
  };

  void find_faces(const FaceMap& map, const Light& light, double source_radius,
                  std::span<const std::uint8_t> skipped);
  void list_triangles(const Shadow& shadow, Vec centre);
  bool add_shares(const Face& face, Vec start, std::span<const std::uint32_t> crossed, float* shares) const;

  void list_spots(const FaceMap& map, std::span<const int> faces);
  void store_colours(const FaceMap& map, SillLight& out) const;

  std::vector<int> faces_;
  double farthest_ = 0;  // Of any of their coordinates, from the light's.
  std::vector<Triangle> triangles_;
  std::vector<TriangleSides> sides_;
  std::vector<std::uint32_t> crossed_;
  RayBundle rays_;
  std::vector<Spot> spots_;  // The middle of each cell.
  std::vector<Color> colours_;
};

}  // namespace sightline::detail::lighting
