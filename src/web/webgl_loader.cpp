// The one function that the npm package needs beyond the C interface.
#include <emscripten/html5_webgl.h>
#include <sightline/sightline.h>

/// For `sl_gl_create`: it finds OpenGL's functions in Emscripten's WebGL bindings.
extern "C" sl_gl_loader webgl_loader() {
  return [](const char* name) {
    return reinterpret_cast<sl_gl_function>(emscripten_webgl_get_proc_address(name));
  };
}
