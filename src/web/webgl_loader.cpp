// The one function that the npm package needs beyond the C interface.
#include <sightline/sightline.h>

#include <cstring>

#include "opengl/api.hpp"
// Its macros have the names of the constants above, so it must come after them.
#include <GLES3/gl3.h>

/// For `sl_gl_create`. Emscripten's own loader would add its bindings for all of WebGL to the download.
extern "C" sl_gl_loader webgl_loader() {
  return [](const char* wanted) -> sl_gl_function {
#define SIGHTLINE_WEBGL_ENTRY(result, name, ...) {"gl" #name, reinterpret_cast<sl_gl_function>(gl##name)},
    static const struct {
      const char* name;
      sl_gl_function function;
    } entries[] = {SIGHTLINE_GL_FUNCTIONS(SIGHTLINE_WEBGL_ENTRY)};
    for (const auto& entry : entries) {
      if (std::strcmp(entry.name, wanted) == 0) return entry.function;
    }
    return nullptr;
  };
}
