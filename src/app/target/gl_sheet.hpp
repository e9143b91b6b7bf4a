// A Board's textures and triangles on OpenGL 3.3 or OpenGL ES 3.0, whatever made the context.
#pragma once

#include <array>

#include "app/target/board.hpp"
#include "opengl/api.hpp"

namespace sightline::app {

/// Its program and vertex array stay bound for good, and its objects go with the context. Each `pixels` is
/// the framebuffer's size.
class GlSheet {
 public:
  static Result<GlSheet> create(const detail::opengl::Gl& gl);

  // As in Board.
  Result<void> upload(Texture use, const Bitmap& bitmap);
  void cover(glm::ivec2 pixels, Texture texture, Blend blend);
  void draw(glm::ivec2 pixels, Texture texture, Blend blend, std::span<const Vertex> triangles,
            const Rect& clip);

  /// Sets the viewport, and gives the options to light it with.
  DrawOptions ready_for_light(glm::ivec2 pixels, Pass pass) const;

 private:
  bool create_program(const char* version);
  void create_vertex_array();

  detail::opengl::Gl gl_;
  int size_uniform_ = 0;
  std::array<std::uint32_t, texture_count> textures_{};
  GlSurfaces surfaces_;
};

/// OpenGL holds pictures bottom row first.
void flip_rows(Bitmap& bitmap);

}  // namespace sightline::app
