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

/// Replaces `out` with the part of a prepared lamp on all faces, or of a sun on one group of them.
void light_sills(const DirectLight& direct, std::size_t light, const FaceMap& map, std::size_t group,
                 LightScratch& scratch, SillLight& out);
/// The same for a viewer that reaches as far as this lamp. It leaves out faces whose `skipped` is not 0.
void see_sills(const FaceMap& map, const Light& lamp, const Shadow& shadow, float range_softness,
               std::span<const std::uint8_t> skipped, LightScratch& scratch, SillLight& out);

}  // namespace sightline::detail::lighting
