#include "render/rig.hpp"

#include <emscripten/html5_webgl.h>

#include <stdexcept>

namespace sightline {

/// The rendering library needs SDL. These are all that the tests ask about.
Features features(Backend /*backend*/) {
  Features has;
  for (bool* feature : {&has.soft_shadows, &has.smooth_soft_shadows, &has.smooth_edges, &has.lit_walls,
                        &has.sight, &has.pixel_art, &has.dither, &has.overbright, &has.heights, &has.suns,
                        &has.zones, &has.light_textures, &has.glow, &has.soft_sight})
    *feature = true;
  return has;
}

namespace testing {
namespace {

struct Context {
  Gl gl;
  Rig::Lighting lighting;
};

Context& context() {
  static Context made = [] {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &wanted));
    return Context{Gl::load(emscripten_webgl_get_proc_address).value(),
                   {GlLightRenderer::create(emscripten_webgl_get_proc_address).value()}};
  }();
  return made;
}

}  // namespace

Rig::Rig(const Setup& /*setup*/, glm::ivec2 size) : size_(size) {}

const Gl& Rig::gl() const { return context().gl; }
Rig::Lighting& Rig::lighting() { return context().lighting; }

void Rig::clear(glm::ivec3 color) {
  const Color unit = Color(color) / 255.0F;
  gl().ClearColor(unit.x, unit.y, unit.z, 1);
  gl().Clear(GL_COLOR_BUFFER_BIT);
}

void Rig::draw(const Stage& stage, const DrawOptions& options) {
  const auto drawn = lighting().draw(stage.world, stage.frame(), options);
  if (!drawn) throw std::runtime_error(drawn.error().message);
}

Picture Rig::read() {
  const std::size_t row = std::size_t{4} * size_.x;
  std::vector<std::uint8_t> upside_down(row * size_.y);
  gl().ReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, upside_down.data());
  if (const GLenum error = gl().GetError(); error != GL_NO_ERROR)
    throw std::runtime_error("OpenGL error " + std::to_string(error));
  Picture picture{size_};
  for (int y = size_.y; y-- > 0;)
    picture.bytes.insert(picture.bytes.end(), &upside_down[y * row], &upside_down[y * row] + row);
  return picture;
}

Picture Rig::picture_of(const Stage& stage, glm::ivec3 scene, const DrawOptions& options) {
  size_ = stage.size;
  gl().Viewport(0, 0, size_.x, size_.y);
  clear(scene);
  draw(stage, options);
  return read();
}

Picture Rig::light_map(const Stage& stage, Pass pass) {
  return picture_of(stage, pass == Pass::air ? glm::ivec3(0) : glm::ivec3(200, 10, 200), {.pass = pass});
}

Picture Rig::lit_scene(const Stage& stage, glm::ivec3 scene, const GlSurfaces& surfaces) {
  return picture_of(stage, scene, {.surfaces = surfaces});
}

}  // namespace testing
}  // namespace sightline
