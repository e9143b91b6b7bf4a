#include "web/demo/engine/canvas.hpp"

#include <emscripten/html5_webgl.h>

#include "app/target/gl_sheet.hpp"

namespace sightline::app {
namespace {

/// It comes first among a canvas's members, so that it is let go last.
struct Context {
  EMSCRIPTEN_WEBGL_CONTEXT_HANDLE handle;

  ~Context() { emscripten_webgl_destroy_context(handle); }
};

class Canvas final : public Board {
 public:
  Canvas(EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context, GlSheet sheet, GlLightRenderer lighting)
      : context_{context}, sheet_(sheet), lighting_(std::move(lighting)) {}

  glm::ivec2 size() const override {
    glm::ivec2 pixels{0, 0};
    emscripten_webgl_get_drawing_buffer_size(context_.handle, &pixels.x, &pixels.y);
    return pixels;
  }
  bool shows_relief() const override { return true; }

  Result<void> upload(Texture texture, const Bitmap& bitmap) override {
    return sheet_.upload(texture, bitmap);
  }
  void cover(Texture texture, Blend blend) override { sheet_.cover(size(), texture, blend); }
  void draw(Texture texture, Blend blend, std::span<const Vertex> triangles, const Rect& clip) override {
    sheet_.draw(size(), texture, blend, triangles, clip);
  }
  Result<void> light(LightField& field, Pass pass) override {
    return lighting_.draw(field, sheet_.ready_for_light(size(), pass));
  }

 private:
  Context context_;
  GlSheet sheet_;
  GlLightRenderer lighting_;
};

}  // namespace

Result<std::unique_ptr<Board>> open_canvas(const char* selector) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  // It keeps its alpha, over a black page, as Firefox makes it an error to ask about one that is not there.
  attributes.depth = attributes.antialias = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(selector, &attributes);
  if (context == 0) return Error{ErrorCode::unsupported, "This browser has no WebGL2, which the demo needs."};
  emscripten_webgl_make_context_current(context);

  const Result<detail::opengl::Gl> gl = detail::opengl::Gl::load(emscripten_webgl_get_proc_address);
  if (!gl) return gl.error();
  const Result<GlSheet> sheet = GlSheet::create(gl.value());
  if (!sheet) return sheet.error();
  Result<GlLightRenderer> lighting = GlLightRenderer::create(emscripten_webgl_get_proc_address);
  if (!lighting) return lighting.error();
  return std::unique_ptr<Board>(
      std::make_unique<Canvas>(context, sheet.value(), std::move(lighting).value()));
}

}  // namespace sightline::app
