// The `gl` back end. One draw call adds every sliver of every light into a float texture, a second lights the
// wall faces, and a third multiplies the scene.
#include <SDL.h>

#include "lighting/frame/back_end.hpp"
#include "render/gl_instances.hpp"
#include "render/gl_objects.hpp"
#include "render/painter.hpp"
#include "render/shaders.hpp"

namespace sightline::detail::lighting {
namespace {

constexpr GlTexture::Format full_floats{GL_RGBA32F, GL_RGBA, GL_FLOAT};
constexpr GlTexture::Format half_floats{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};

/// Half floats lose a little of each of many dim lights, so they are for drivers that can blend no more.
GlTexture::Format format_for_sums(const Gl& gl) {
  const bool blends_floats = !gl.es || (SDL_GL_ExtensionSupported("GL_EXT_color_buffer_float") == SDL_TRUE &&
                                        SDL_GL_ExtensionSupported("GL_EXT_float_blend") == SDL_TRUE);
  return blends_floats ? full_floats : half_floats;
}

/// OpenGL ES cannot copy alpha from a framebuffer that has none.
GlTexture::Format format_for_scene(const Gl& gl) {
  if (gl.es) return {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE};
  return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

Error cannot_draw() {
  return {ErrorCode::unsupported,
          "this OpenGL driver cannot draw into a floating-point texture of the view's size"};
}

class GlPainter final : public Painter {
 public:
  GlPainter(const Gl& gl, const ParallelFor& parallel_for)
      : gl_(gl), preparer_(ShadowForm::slivers, parallel_for) {}

  Result<void> start() {
    const GlState state(gl_);
    if (auto linked = sliver_program_.link(shaders::sliver_vert, shaders::sliver_frag); !linked)
      return linked;
    if (auto linked = face_program_.link(shaders::face_vert, shaders::face_frag); !linked) return linked;
    if (auto linked = composite_program_.link(shaders::composite_vert, shaders::composite_frag); !linked)
      return linked;
    constexpr float whole_viewport[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    viewport_quad_.upload(whole_viewport, std::size(whole_viewport));
    if (!sums_.start_drawing(1, 1)) return cannot_draw();
    return {};
  }

  Backend backend() const override { return Backend::gl; }
  FrameStats stats() const override { return preparer_.stats(); }

  Result<void> draw(const World& world, const Frame& frame, const DrawOptions& options) override {
    const GlState state(gl_);
    const glm::ivec2 size{state.viewport()[2], state.viewport()[3]};
    if (size.x == 0 || size.y == 0) return {};
    const auto scale = [](int pixels, float units) {
      return units == 0 ? 1 : pixels / static_cast<double>(units);
    };
    const auto made =
        lay_out(frame, size, {scale(size.x, options.view_size.x), scale(size.y, options.view_size.y)}, true);
    if (!made) return made.error();
    const ScreenLayout& layout = made.value();
    const Canvas& canvas = layout.canvas;
    if (auto checked = check(state, canvas, options); !checked) return checked;

    const auto prepared = preparer_.prepare(world, frame, layout);
    if (!prepared) return prepared.error();
    return draw(state, *prepared.value(), options);
  }

 private:
  /// The shaders of `light_faces` and `finish` do the work of `draw_ambient` and `hide_unseen` as they read
  /// the sums, which saves going over the canvas twice more.
  Result<void> draw(const GlState& state, const PreparedFrame& frame, const DrawOptions& options) {
    const ExploredWindow& explored = frame.explored;
    if (explored.width > 0) explored_texture_.upload(explored.width, explored.height, explored.cells.data());
    const bool bumpy = options.surfaces.normal != 0;
    if (bumpy) sampler_.bind(Unit::normal, options.surfaces.normal);

    gl_.Enable(GL_BLEND);
    gl_.BlendFuncSeparate(GL_ONE, GL_ONE, GL_ONE, GL_ONE);
    if (!add_lights(frame, bumpy) || (!frame.faces.empty() && !light_faces(frame, bumpy)))
      return cannot_draw();
    gl_.Disable(GL_BLEND);
    finish(state, frame, options);
    return {};
  }

  Result<void> check(const GlState& state, const Canvas& canvas, const DrawOptions& options) const {
    const GlSurfaces& surfaces = options.surfaces;
    for (GLuint texture : {surfaces.color, surfaces.normal, surfaces.emissive}) {
      if (texture != 0 && gl_.IsTexture(texture) == GL_FALSE) {
        return Error{ErrorCode::bad_argument,
                     "surfaces: " + std::to_string(texture) + " is not a texture's name"};
      }
    }
    if (options.pass == Pass::final && surfaces.color == 0 && gl_.integer(GL_SAMPLE_BUFFERS) > 0 &&
        (gl_.es || !state.draws_to_window())) {
      return Error{ErrorCode::unsupported, "a multisampled framebuffer cannot be read: pass surfaces.color"};
    }
    if (std::max(canvas.width, canvas.height) > gl_.integer(GL_MAX_TEXTURE_SIZE)) return cannot_draw();
    return {};
  }

  /// Sets the uniforms of shaders/common.glsl.
  void use(const GlProgram& program, const PreparedFrame& frame, bool bumpy) const {
    program.use();
    const auto set_color = [&](const char* name, Color color) {
      program.set(name, color.x, color.y, color.z);
    };
    set_color("u_ambient", frame.settings.ambient);
    set_color("u_remembered", frame.settings.remembered);
    set_color("u_unexplored", frame.settings.unexplored);
    program.set("u_sizes", frame.layout.canvas.width, frame.layout.canvas.height, frame.layout.width,
                frame.layout.height);
    program.set("u_canvas_to_screen", frame.layout.screen_to_canvas.inverse());
    program.set("u_canvas_to_explored", frame.explored.from_canvas);
    program.set("u_has_viewers", static_cast<int>(frame.has_viewers));
    program.set("u_has_explored", static_cast<int>(frame.explored.width > 0));
    program.set("u_has_normals", static_cast<int>(bumpy));
  }

  bool add_lights(const PreparedFrame& frame, bool bumpy) {
    write_lamps(frame, floats_);
    constexpr int row = lamps_per_row * lamp_texels;
    lamps_.upload(row, static_cast<int>(floats_.size() / 4 / row), floats_.data());
    write_slivers(frame, floats_);
    sliver_quads_.upload(floats_.data(), floats_.size());

    gl_.BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    const auto add_into = [&](GlTexture& target, bool with_normals) {
      if (!target.start_drawing(frame.layout.canvas.width, frame.layout.canvas.height)) return false;
      use(sliver_program_, frame, with_normals);
      sliver_quads_.draw();
      return true;
    };
    // Faces must not show the bumps of the floor before them.
    return add_into(sums_, bumpy) && (!bumpy || frame.faces.empty() || add_into(flat_sums_, false));
  }

  bool light_faces(const PreparedFrame& frame, bool bumpy) {
    write_faces(frame.faces, floats_);
    face_quads_.upload(floats_.data(), floats_.size());
    if (!face_light_.start_drawing(frame.layout.canvas.width, frame.layout.canvas.height)) return false;
    gl_.BlendEquationSeparate(GL_MAX, GL_MAX);
    use(face_program_, frame, bumpy);
    face_program_.set("u_flat_sums", static_cast<int>(bumpy ? Unit::flat_sums : Unit::sums));
    face_quads_.draw();
    return true;
  }

  void finish(const GlState& state, const PreparedFrame& frame, const DrawOptions& options) {
    state.return_to_game_target();
    const auto [left, bottom, width, height] = state.viewport();
    const GlSurfaces& surfaces = options.surfaces;
    const bool final = options.pass == Pass::final;
    if (final && surfaces.color == 0) {
      scene_.bind(width, height);
      gl_.CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, left, bottom, width, height);
    } else if (final) {
      sampler_.bind(Unit::color, surfaces.color);
      if (state.was_enabled(GL_FRAMEBUFFER_SRGB)) gl_.Enable(GL_FRAMEBUFFER_SRGB);
    }
    if (surfaces.emissive != 0) sampler_.bind(Unit::emissive, surfaces.emissive);
    if (final && surfaces.color == 0) gl_.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);

    const LightingSettings& settings = frame.settings;
    const GlProgram& program = composite_program_;
    use(program, frame, false);
    program.set("u_viewport", left, bottom, width, height);
    program.set("u_screen_to_canvas", frame.layout.screen_to_canvas);
    program.set("u_scene", !final ? 0 : surfaces.color == 0 ? 1 : 2);
    program.set("u_has_faces", static_cast<int>(!frame.faces.empty()));
    program.set("u_has_emissive", static_cast<int>(surfaces.emissive != 0));
    program.set("u_linear",
                static_cast<int>(frame.layout.texels && settings.texel_filter == TexelFilter::linear));
    program.set("u_dither", static_cast<int>(settings.dither));
    program.set("u_tone_mapping", static_cast<int>(settings.tone_mapping));
    program.set("u_levels", settings.exposure, settings.overbright ? 1e30 : 1);
    viewport_quad_.draw();
  }

  Gl gl_;
  FramePreparer preparer_;
  std::vector<float> floats_;

  GlProgram sliver_program_{gl_};
  GlProgram face_program_{gl_};
  GlProgram composite_program_{gl_};
  GlQuads sliver_quads_{gl_, sliver_attributes};
  GlQuads face_quads_{gl_, face_attributes};
  GlQuads viewport_quad_{gl_, 2};
  GlTexture sums_{gl_, Unit::sums, format_for_sums(gl_)};
  GlTexture flat_sums_{gl_, Unit::flat_sums, format_for_sums(gl_)};
  GlTexture face_light_{gl_, Unit::faces, format_for_sums(gl_)};
  GlTexture lamps_{gl_, Unit::lamps, full_floats};
  GlTexture explored_texture_{gl_, Unit::explored, {GL_R8, GL_RED, GL_UNSIGNED_BYTE}};
  GlTexture scene_{gl_, Unit::color, format_for_scene(gl_)};
  GlSampler sampler_{gl_};
};

}  // namespace

NewPainter make_gl_painter(const ParallelFor& parallel_for) {
  const auto gl = Gl::load();
  if (!gl) return gl.error();
  auto painter = std::make_unique<GlPainter>(gl.value(), parallel_for);
  if (auto started = painter->start(); !started) return started.error();
  return {std::move(painter)};
}

}  // namespace sightline::detail::lighting
