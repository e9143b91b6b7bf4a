// Lamps, slivers and wall faces, as the floats that the vertex shaders read.
#pragma once

#include "lighting/face.hpp"
#include "lighting/front_end.hpp"

namespace sightline::detail::lighting {

// These sizes are in vec4s, and must agree with shaders/sliver.vert and shaders/face.vert.
inline constexpr int lamp_texels = 5;
inline constexpr int lamps_per_row = 256;
inline constexpr int sliver_attributes = 7;
inline constexpr int face_attributes = 9;

// Each replaces `out`.

/// Padded to whole rows.
void write_lamps(std::span<Emitter* const> emitters, const View& view, std::vector<float>& out);
void write_slivers(std::span<Emitter* const> emitters, std::vector<float>& out);
void write_faces(std::span<const PlacedFace> faces, std::vector<float>& out);

}  // namespace sightline::detail::lighting
