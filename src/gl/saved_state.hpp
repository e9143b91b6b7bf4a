// Keeps the game's OpenGL state and the back end's apart.
#pragma once

#include <array>
#include <cstdint>

#include "opengl/api.hpp"

namespace sightline::detail::lighting {

using namespace opengl;

/// Saves the game's state, sets all that could disturb drawing to neutral, and puts it back at the end.
class SavedGlState {
 public:
  /// As many as any program reads, and one to fill textures through.
  static constexpr int texture_units = 12;

  explicit SavedGlState(const Gl& gl);
  SavedGlState(const SavedGlState&) = delete;
  SavedGlState& operator=(const SavedGlState&) = delete;
  ~SavedGlState();

  /// Binds the game's framebuffer, for reading too, with its viewport and scissor.
  void return_to_game_target() const;
  bool was_enabled(GLenum capability) const;
  const std::array<GLint, 4>& viewport() const { return viewport_; }
  bool draws_to_window() const { return draw_framebuffer_ == 0; }
  /// The buffer of the game's framebuffer that is read and lit: its first draw buffer, which may be GL_NONE.
  GLenum color_buffer() const { return draw_buffers_[0]; }

 private:
  void choose_buffers();

  const Gl& gl_;
  std::uint32_t enabled_ = 0;  // A bit for each capability.
  GLint program_;
  GLint vertex_array_;
  GLint array_buffer_;
  GLint unpack_buffer_;
  GLint draw_framebuffer_;
  GLint read_framebuffer_;
  GLint active_texture_;
  GLenum read_buffer_ = GL_NONE;  // Of the framebuffer that is drawn to.
  int draw_buffer_count_ = 0;
  std::array<GLenum, 16> draw_buffers_{};
  std::array<GLint, 2> clip_control_{};
  std::array<GLint, 4> viewport_{};
  std::array<GLint, 6> blending_{};
  std::array<GLint, 4> packing_{};
  std::array<GLint, 2> polygon_mode_{};
  std::array<GLboolean, 4> color_mask_{};
  std::array<GLint, texture_units> textures_{};
  std::array<GLint, texture_units> samplers_{};
};

}  // namespace sightline::detail::lighting
