// Lamps, slivers and wall faces, as the floats that the vertex shaders read.
#pragma once

#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {

// These sizes are in vec4s, and must agree with shaders/lamp.glsl, shaders/sliver.vert and shaders/face.vert.
inline constexpr int lamp_texels = 4 + (sizeof(Shading) + 15) / 16;
inline constexpr int lamps_per_row = 256;
inline constexpr int sliver_attributes = 7;
inline constexpr int face_attributes = 9;

// Each replaces `out`.

/// The lights and then the viewers, padded to whole rows.
void write_lamps(const PreparedFrame& frame, std::vector<float>& out);
void write_slivers(const PreparedFrame& frame, std::vector<float>& out);
void write_faces(std::span<const PlacedFace> faces, std::vector<float>& out);

}  // namespace sightline::detail::lighting
