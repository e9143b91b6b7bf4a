// The `gl` back end: its checks, and its passes in order.
#include "gl/passes/finish.hpp"
#include "gl/passes/light_faces.hpp"
#include "gl/passes/light_uprights.hpp"

namespace sightline {
namespace detail::lighting {

class GlPasses {
 public:
  GlPasses(const Gl& gl, const ParallelFor& parallel_for)
      : gl_(gl), ground_(gl_, ShadowForm::tables, parallel_for), light_uprights_(gl_, parallel_for) {}

  /// Finds out whether the driver can do what every frame needs.
  Result<void> start() {
    const SavedGlState game(gl_);
    constexpr float corners[] = {-1, -1, 1, -1, -1, 1, 1, 1};
    whole_target_.upload(corners);
    return GlTexture(gl_, GlTexture::for_sums(gl_)).start_drawing(1, 1);
  }

  FrameStats stats() const { return ground_.preparer.stats(); }

  Result<void> draw(LightField& field, const DrawOptions& options) {
    const auto source = source_of(field);
    if (!source) return source.error();
    const SavedGlState game(gl_);
    const glm::ivec2 size{game.viewport()[2], game.viewport()[3]};
    if (size.x == 0 || size.y == 0 || game.color_buffer() == GL_NONE) return {};
    const auto ratio = [](int pixels, float units) {
      return units == 0 ? 1 : pixels / static_cast<double>(units);
    };
    const Vec scale{ratio(size.x, options.view_size.x), ratio(size.y, options.view_size.y)};
    auto layout = lay_out(*source.value().frame, size, scale);
    if (!layout) return layout.error();
    if (auto checked = check(game, layout.value().canvas, options); !checked) return checked;

    layout.value().wanted = {options.pass != Pass::air,
                             options.pass == Pass::air || (options.pass == Pass::final && options.air)};
    light_textures_.age();
    auto frame = ground_.draw({gl_, game, options, scale, source.value().frame->camera.squash, whole_target_,
                               light_textures_, floats_},
                              field, layout.value());
    if (!frame) return frame.error();
    return finish(frame.value(), field);
  }

 private:
  /// The last shader does the work of `draw_ambient`, `add_zones` and `hide_unseen` as it reads the sums,
  /// which saves going over the canvas again.
  Result<void> finish(GlFrame& frame, LightField& field) {
    if (auto drawn = ground_.add_lights.draw_cast(frame); !drawn) return drawn;
    if (auto drawn = light_faces_.draw(frame); !drawn) return drawn;
    if (auto drawn = ground_.add_glow.draw_wall_pixels(frame); !drawn) return drawn;
    if (auto drawn = light_uprights_.draw(frame, field); !drawn) return drawn;
    return finish_.draw(frame);
  }

  Result<void> check(const SavedGlState& game, const Canvas& canvas, const DrawOptions& options) const {
    const GlSurfaces& surfaces = options.surfaces;
    for (GLuint texture : {surfaces.color, surfaces.normal, surfaces.emissive, surfaces.height}) {
      if (texture != 0 && gl_.IsTexture(texture) == GL_FALSE) {
        return Error{ErrorCode::bad_argument,
                     "surfaces: " + std::to_string(texture) + " is not a texture's name"};
      }
    }
    if (!(surfaces.height_scale > 0 && surfaces.height_scale <= coordinate_limit))
      return Error{ErrorCode::bad_argument, "surfaces.height_scale must be above 0, and at most 16777216"};
    if (options.pass == Pass::final && surfaces.color == 0 && gl_.integer(GL_SAMPLE_BUFFERS) > 0 &&
        (gl_.es || !game.draws_to_window())) {
      return Error{ErrorCode::unsupported, "a multisampled framebuffer cannot be read: pass surfaces.color"};
    }
    if (std::max(canvas.width, canvas.height) > gl_.most_texture_size) return cannot_draw();
    return {};
  }

  Gl gl_;
  std::vector<float> floats_;
  GlQuads whole_target_{gl_, 2};
  GlLightTextures light_textures_{gl_};

  GlGround ground_;
  GlLightFaces light_faces_{gl_};
  GlLightUprights light_uprights_;
  GlFinish finish_{gl_};
};

}  // namespace detail::lighting

template <class Address>
Result<GlLightRenderer> GlLightRenderer::create_with(Address (*get_proc_address)(const char*),
                                                     const GlRendererOptions& options) {
  if (get_proc_address == nullptr) return Error{ErrorCode::bad_argument, "get_proc_address is null"};
  const auto gl = detail::opengl::Gl::load(get_proc_address);
  if (!gl) return gl.error();
  auto passes = std::make_unique<detail::lighting::GlPasses>(gl.value(), options.parallel_for);
  if (auto started = passes->start(); !started) return started.error();
  return GlLightRenderer(std::move(passes));
}

Result<GlLightRenderer> GlLightRenderer::create(void* (*get_proc_address)(const char*),
                                                const GlRendererOptions& options) {
  return create_with(get_proc_address, options);
}

Result<GlLightRenderer> GlLightRenderer::create(void (*(*get_proc_address)(const char*))(),
                                                const GlRendererOptions& options) {
  return create_with(get_proc_address, options);
}

GlLightRenderer::GlLightRenderer(std::unique_ptr<detail::lighting::GlPasses> passes)
    : passes_(std::move(passes)) {}
GlLightRenderer::GlLightRenderer(GlLightRenderer&& other) noexcept = default;
GlLightRenderer& GlLightRenderer::operator=(GlLightRenderer&& other) noexcept = default;
GlLightRenderer::~GlLightRenderer() = default;

Result<void> GlLightRenderer::draw(LightField& field, const DrawOptions& options) {
  if (!passes_) return Error{ErrorCode::bad_argument, "this GlLightRenderer has been moved from"};
  return passes_->draw(field, options);
}

Result<void> GlLightRenderer::draw(const World& world, const Frame& frame, const DrawOptions& options) {
  if (auto updated = own_field_.update(world, frame); !updated) return updated;
  return draw(own_field_, options);
}

FrameStats GlLightRenderer::stats() const { return passes_ ? passes_->stats() : FrameStats(); }

}  // namespace sightline
