// OpenGL objects that delete themselves. None exists in OpenGL until it is first used, so a pass that never
// runs costs nothing. Using one changes bindings, so a SavedGlState must be alive.
#pragma once

#include <string>
#include <vector>

#include "gl/saved_state.hpp"
#include "lighting/frame/back_end.hpp"

namespace sightline::detail::lighting {

class GlObject {
 public:
  explicit GlObject(const Gl& gl) : gl_(gl) {}
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;

 protected:
  ~GlObject() = default;
  const Gl& gl_;
};

/// The error for a target that the driver refuses.
Error cannot_draw();

/// A texture that only grows, and that can be drawn into. Shaders read it by whole texels.
class GlTexture : GlObject {
 public:
  struct Format {
    GLint internal;
    GLenum channels;
    GLenum type;

    friend bool operator==(const Format&, const Format&) = default;
  };
  static constexpr Format floats{GL_RGBA32F, GL_RGBA, GL_FLOAT};
  static constexpr Format one_float{GL_R32F, GL_RED, GL_FLOAT};
  /// Every driver can draw into this, though none can blend.
  static constexpr Format words{GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
  static constexpr Format bytes{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
  static constexpr Format one_byte{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
  /// The most precise that the driver can blend into.
  static Format for_sums(const Gl& gl);

  GlTexture(const Gl& gl, Format format) : GlObject(gl), format_(format) {}
  ~GlTexture();

  GLuint name() const { return name_; }
  /// A new format drops what it holds.
  void set_format(Format format);
  /// Binds it to a unit that no program reads, which is left active, with room for at least this many texels.
  void bind(int width, int height);
  void upload(int width, int height, const void* texels, int first_row = 0);
  /// Clears it and makes it the target.
  Result<void> start_drawing(int width, int height);
  /// Makes it the target again, with what it holds.
  void resume_drawing(int width, int height) const;

 private:
  Format format_;
  GLuint name_ = 0;
  GLuint framebuffer_ = 0;
  bool complete_ = false;  // Whether the framebuffer has been checked with the present storage.
  int width_ = 0;
  int height_ = 0;
};

/// A vertex shader and a fragment shader. Each sampler in them is given a texture unit of its own.
class GlProgram : GlObject {
 public:
  /// The parts of a shader's source, from gl/shaders.hpp. They follow the version line.
  using Source = std::span<const char* const>;

  GlProgram(const Gl& gl, Source vertex, Source fragment, const char* defines = "")
      : GlObject(gl), vertex_(vertex), fragment_(fragment), defines_(defines) {}
  ~GlProgram();

  /// Makes it current, with no texture bound to its samplers. The first call builds it.
  Result<void> use();

  // These need it to be current. They ignore a name that the shaders do not use.

  void set(const char* uniform, int value) const { gl_.Uniform1i(find(uniform), value); }
  /// For a vec4.
  void set(const char* uniform, double x, double y, double z = 0, double w = 0) const;
  /// For a mat3x2.
  void set(const char* uniform, const Affine& transform) const;
  /// For a sampler. Null is no texture.
  void read(const char* sampler, const GlTexture* texture) const;
  /// The same, with linear filtering whatever the texture's own settings are.
  void read_smoothly(const char* sampler, GLuint texture);
  /// The same, with no filtering.
  void read_sharply(const char* sampler, GLuint texture);

 private:
  Result<void> link();
  void assign_units();
  void bind(const char* sampler, GLuint texture, GLuint filter) const;
  /// Makes the sampler object on the first call.
  GLuint filter_of(GLuint& object, GLint filter) const;
  GLint find(const char* uniform) const { return gl_.GetUniformLocation(name_, uniform); }

  Source vertex_;
  Source fragment_;
  const char* defines_;
  GLuint name_ = 0;
  GLuint linear_filter_ = 0;
  GLuint nearest_filter_ = 0;
  std::vector<std::string> samplers_;  // By unit.
};

/// Draws quadrilaterals, each described by a few vec4 attributes.
class GlQuads : GlObject {
 public:
  GlQuads(const Gl& gl, int attributes) : GlObject(gl), attributes_(attributes) {}
  ~GlQuads();

  /// There must be some. It does nothing if they are the same as last time.
  void upload(std::span<const float> values);
  void draw() { draw(0, static_cast<int>(values_.size()) / 4 / attributes_); }
  void draw(int first, int end);

 private:
  int attributes_;
  GLuint vertex_array_ = 0;
  GLuint buffer_ = 0;
  int first_ = -1;  // The quad that the attributes point at.
  std::vector<float> values_;
};

}  // namespace sightline::detail::lighting
