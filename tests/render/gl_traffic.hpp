// Counts what a renderer asks of the driver.
#pragma once

#include <SDL.h>

#include <string_view>

#include "opengl/api.hpp"

namespace sightline::testing {

struct GlTraffic {
  std::size_t table_bytes = 0;
  std::size_t other_bytes = 0;
  int draws = 0;
  int waits = 0;  ///< Calls that wait for the GPU. They are not passed on.

  static GlTraffic& so_far() {
    static GlTraffic traffic;
    return traffic;
  }

  /// For GlLightRenderer::create, in place of SDL's own.
  static void* loader(const char* wanted) {
    using namespace detail::opengl;
    static Gl driver;
    const std::string_view name = wanted;
    if (name == "glTexSubImage2D") {
      driver = Gl::load(SDL_GL_GetProcAddress).value();
      return reinterpret_cast<void*>(+[](GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                                         GLsizei height, GLenum format, GLenum type, const void* texels) {
        const std::size_t texel =
            std::size_t{format == GL_RED ? 1U : 4U} * (type == GL_UNSIGNED_BYTE ? 1 : 4);
        (type == GL_UNSIGNED_INT ? so_far().table_bytes : so_far().other_bytes) += texel * width * height;
        driver.TexSubImage2D(target, level, x, y, width, height, format, type, texels);
      });
    }
    if (name == "glBufferData") {
      return reinterpret_cast<void*>(+[](GLenum target, GLsizeiptr size, const void* bytes, GLenum usage) {
        so_far().other_bytes += size;
        driver.BufferData(target, size, bytes, usage);
      });
    }
    if (name == "glDrawArraysInstanced") {
      return reinterpret_cast<void*>(+[](GLenum mode, GLint first, GLsizei count, GLsizei instances) {
        ++so_far().draws;
        driver.DrawArraysInstanced(mode, first, count, instances);
      });
    }
    if (name == "glReadPixels" || name == "glFinish" || name == "glGetError")
      return reinterpret_cast<void*>(+[] { ++so_far().waits; });
    return SDL_GL_GetProcAddress(wanted);
  }
};

}  // namespace sightline::testing
