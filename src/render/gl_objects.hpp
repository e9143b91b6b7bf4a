// OpenGL objects that delete themselves. Using one changes bindings, so a GlState must be alive.
#pragma once

#include "lighting/frame/back_end.hpp"
#include "render/gl_api.hpp"

namespace sightline::detail::lighting {

/// Each texture has a unit of its own. The shaders' samplers are named u_ and then these.
enum class Unit : std::uint8_t { sums, flat_sums, faces, lamps, explored, color, normal, emissive };

class GlObject {
 public:
  explicit GlObject(const Gl& gl) : gl_(gl) {}
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;

 protected:
  ~GlObject() = default;
  const Gl& gl_;
};

class GlProgram : GlObject {
 public:
  using GlObject::GlObject;
  ~GlProgram() { gl_.DeleteProgram(name_); }

  /// Each source follows the version line, shaders/common.glsl and shaders/lamp.glsl.
  Result<void> link(const char* vertex, const char* fragment);
  void use() const { gl_.UseProgram(name_); }
  void set(const char* uniform, int value) const { gl_.Uniform1i(find(uniform), value); }
  void set(const char* uniform, double x, double y, double z = 0, double w = 0) const;
  void set(const char* uniform, const Affine& transform) const;

 private:
  GLint find(const char* uniform) const { return gl_.GetUniformLocation(name_, uniform); }

  GLuint name_ = 0;
};

/// A texture that only grows, and that can be drawn into.
class GlTexture : GlObject {
 public:
  struct Format {
    GLint internal;
    GLenum channels;
    GLenum type;
  };

  GlTexture(const Gl& gl, Unit unit, Format format) : GlObject(gl), unit_(unit), format_(format) {}
  ~GlTexture();

  /// Binds it to its unit, which is left active, with room for at least this many texels.
  void bind(int width, int height);
  void upload(int width, int height, const void* texels);
  /// Clears it and makes it the target. False if the driver cannot draw into it.
  bool start_drawing(int width, int height);

 private:
  Unit unit_;
  Format format_;
  GLuint name_ = 0;
  GLuint framebuffer_ = 0;
  int width_ = 0;
  int height_ = 0;
};

/// Draws quadrilaterals, each described by a few vec4 attributes.
class GlQuads : GlObject {
 public:
  GlQuads(const Gl& gl, int attributes) : GlObject(gl), attributes_(attributes) {}
  ~GlQuads();

  void upload(const float* values, std::size_t count);
  void draw() const;

 private:
  int attributes_;
  GLuint vertex_array_ = 0;
  GLuint buffer_ = 0;
  GLsizei quads_ = 0;
};

/// Reads the game's textures with linear filtering, whatever their own settings are.
class GlSampler : GlObject {
 public:
  using GlObject::GlObject;
  ~GlSampler() { gl_.DeleteSamplers(1, &name_); }

  void bind(Unit unit, GLuint texture);

 private:
  GLuint name_ = 0;
};

}  // namespace sightline::detail::lighting
