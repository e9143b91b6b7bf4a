// What a Stage needs of the thing that it draws on: a render target, or the web demo's canvas.
#pragma once

#include <cstdint>
#include <span>

#include "app/paint/triangles.hpp"
#include "sightline/gl.hpp"

namespace sightline::app {

/// A board has one texture for each use. The light uses `normal` and `emissive` on back ends that can.
enum class Texture : std::uint8_t { backdrop, normal, emissive, overlay, props, cutouts, font };
inline constexpr std::size_t texture_count = 7;
/// Whether it is scaled by blending texels. The others are drawn texel for pixel, or as squares.
inline bool is_smooth(Texture texture) { return texture == Texture::props || texture == Texture::cutouts; }

enum class Blend : std::uint8_t { replace, over, add };

class Board {
 public:
  virtual ~Board() = default;

  /// In pixels.
  virtual glm::ivec2 size() const = 0;
  /// Whether its light uses the `normal` and `emissive` textures.
  virtual bool shows_relief() const = 0;

  /// An empty bitmap leaves `normal` or `emissive` unused.
  virtual Result<void> upload(Texture texture, const Bitmap& bitmap) = 0;
  /// Stretches a texture over the whole board.
  virtual void cover(Texture texture, Blend blend) = 0;
  /// Draws triangles, within `clip`.
  virtual void draw(Texture texture, Blend blend, std::span<const Vertex> triangles, const Rect& clip) = 0;
  /// Pass::final leaves the air out, for Pass::air to add over the sprites.
  virtual Result<void> light(LightField& field, Pass pass) = 0;
};

}  // namespace sightline::app
