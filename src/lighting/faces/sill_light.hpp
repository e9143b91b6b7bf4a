// The light that one lamp or sun, or the sight that one viewer, gives each cell of the faces that it reaches.
//
// A sill is a line, so a Shadow is read along it, which gives exactly how much of a cell the edge of a shadow
// covers. Suns, raised shapes and textures are left to DirectLight.
#pragma once

#include "lighting/direct/direct_light.hpp"
#include "lighting/faces/face_map.hpp"

namespace sightline::detail::lighting {

/// All of a light but `color * intensity`, on some faces.
struct SillLight {
  std::vector<int> faces;
  /// For each face in turn, a value for each cell, or three if it is coloured. There may be more to spare.
  std::vector<float> values;
  bool coloured = false;
};

/// Scratch memory for one thread.
class SillTracer {
 public:
  /// Replaces `out`. The lamp has been prepared.
  void trace_lamp(const DirectLight& direct, std::size_t light, const FaceMap& map, SillLight& out);
  /// Sets the group's part of `cells`, which are the whole map's.
  void trace_sun(const DirectLight& direct, std::size_t light, const FaceMap& map, const FaceGroup& group,
                 std::span<Color> cells);
  /// Replaces `out`, for a viewer that reaches as far as this lamp. Faces whose entry in `skipped` is not 0
  /// are left out.
  void trace_sight(const FaceMap& map, const Light& lamp, const Shadow& shadow, float range_softness,
                   std::span<const std::uint8_t> skipped, SillLight& out);

 private:
  void trace_shares(const FaceMap& map, const Light& light, const Shadow& shadow, double source_radius,
                    std::span<const std::uint8_t> skipped, SillLight& out);
  void list_spots(const FaceMap& map, std::span<const int> faces);

  std::vector<int> faces_;
  ShadowReader reader_;
  DirectLight::Scratch scratch_;
  std::vector<Spot> spots_;  // The middle of each cell.
  std::vector<Color> colours_;
};

}  // namespace sightline::detail::lighting
