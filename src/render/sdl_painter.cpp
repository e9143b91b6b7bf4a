// The `sdl` back end: each light's polygon, textured with its falloff and added into an 8-bit render target.
#include "lighting/frame/back_end.hpp"
#include "render/falloff_textures.hpp"
#include "render/painter.hpp"
#include "render/sdl_mesh.hpp"
#include "render/sdl_support.hpp"
#include "render/sprite_painter.hpp"

namespace sightline::detail::lighting {
namespace {

std::uint8_t to_byte(double value) { return static_cast<std::uint8_t>(std::lround(saturate(value) * 255)); }
SDL_Color to_sdl(Color color) { return {to_byte(color.x), to_byte(color.y), to_byte(color.z), 255}; }
Color color_of(const PlacedLight& light) {
  return {light.lamp.color[0], light.lamp.color[1], light.lamp.color[2]};
}
SDL_Color grey(std::uint8_t level) { return {level, level, level, 255}; }
SDL_Rect to_sdl(const PixelBox& box) { return {box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0}; }

class SdlPainter final : public Painter {
 public:
  SdlPainter(SDL_Renderer* renderer, const ParallelFor& parallel_for)
      : renderer_(renderer),
        software_(is_software(renderer)),
        preparer_(ShadowForm::outlines, parallel_for),
        plain_field_(parallel_for),
        mesh_(software_) {}

  Backend backend() const override { return Backend::sdl; }
  FrameStats stats() const override { return preparer_.stats(); }

  Result<void> draw_upright(LightField& field, std::span<const TexturedSprite> sprites,
                            bool is_list) override {
    // A sprite must not stand in light that the floor lacks.
    const auto [world, frame] = source_of(field).value();
    Frame plain = *frame;
    plain.suns = {};
    plain.zones = {};
    plain.settings.bounce = 0;
    plain.settings.sky.reset();
    if (auto updated = plain_field_.update(*world, plain); !updated) return updated;
    return sprites_.draw(plain_field_, sprites, is_list);
  }

  Result<void> draw(LightField& field, const DrawOptions& options) override {
    if (options.pass == Pass::air) return {};
    const Frame& frame = *source_of(field).value().frame;
    const PixelUnits units(renderer_);
    const auto made = lay_out(frame, units.viewport_size(), units.scale());
    if (!made) return made.error();
    const ScreenLayout& layout = made.value();
    if (layout.width == 0 || layout.height == 0) return {};
    if (resets_.take()) {
      for (SdlTexture* texture : {&light_, &scratch_, &memory_}) texture->release();
      falloffs_.clear();
    }
    falloffs_.start_frame();
    const Canvas& canvas = layout.canvas;
    if (!light_.reserve(renderer_, canvas.width, canvas.height) ||
        !scratch_.reserve(renderer_, std::max(canvas.width, layout.width),
                          std::max(canvas.height, layout.height))) {
      return sdl_error("make the light map's render targets");
    }
    const auto prepared = preparer_.prepare(field, layout);
    if (!prepared) return prepared.error();
    const SDL_BlendMode mode = options.pass == Pass::final ? SDL_BLENDMODE_MOD : SDL_BLENDMODE_NONE;
    if (!draw_light_map(*prepared.value(), units.scale()) ||
        !units.cover(layout.texels ? scratch_ : light_, mode)) {
      return sdl_error("draw the light map");
    }
    return {};
  }

 private:
  // Each of these returns false if SDL fails.

  bool draw_light_map(const PreparedFrame& frame, Vec game_scale) {
    const SavedTarget saved(renderer_, game_scale);
    const ScreenLayout& layout = frame.layout;
    const Canvas& canvas = layout.canvas;
    const bool ok =
        draw_ambient(frame) && add_lights(frame) &&
        (!frame.has_viewers || (draw_strips(frame.wall_pixels, canvas, frame.settings.ambient) &&
                                hide_unseen(frame) && draw_strips(frame.wall_texels, canvas, Color(0))));
    if (!layout.texels) return ok;
    return ok && fill(scratch_, {0, 0, layout.width, layout.height}, grey(0)) &&
           stretch(light_, {canvas.width, canvas.height}, layout.screen_to_canvas,
                   {0, 0, layout.width, layout.height}, frame.settings.texel_filter);
  }

  bool draw_ambient(const PreparedFrame& frame) {
    const Canvas& canvas = frame.layout.canvas;
    const PixelBox all{0, 0, canvas.width, canvas.height};
    if (frame.night_sights.empty()) return fill(light_, all, to_sdl(frame.settings.ambient));
    // SDL cannot keep the greater of two colours on every renderer. So night vision raises the ambient, a
    // channel at a time and from the weakest up.
    bool ok = fill(light_, all, grey(0));
    night_sights_.assign(frame.night_sights.begin(), frame.night_sights.end());
    for (int c = 0; c < 3; ++c) {
      const auto is_weaker = [c](const auto& a, const auto& b) { return a.lamp.color[c] < b.lamp.color[c]; };
      std::sort(night_sights_.begin(), night_sights_.end(), is_weaker);
      mesh_.start(all);
      for (const PlacedLight& sight : night_sights_) {
        mesh_.set_color(grey(to_byte(std::max(frame.settings.ambient[c], sight.lamp.color[c]))));
        mesh_.add_outline(sight.outlines, canvas.from_world);
      }
      ok = ok && fill(scratch_, all, grey(to_byte(frame.settings.ambient[c]))) &&
           mesh_.draw(renderer_, nullptr, SDL_BLENDMODE_NONE) &&
           SDL_SetRenderTarget(renderer_, light_.get()) == 0 &&
           copy_scratch(all, SDL_BLENDMODE_ADD, to_sdl(Color(c == 0, c == 1, c == 2)));
    }
    return ok;
  }

  bool add_lights(const PreparedFrame& frame) {
    const Canvas& canvas = frame.layout.canvas;
    return std::all_of(frame.lights.begin(), frame.lights.end(), [&](const PlacedLight& light) {
      if (light.lamp.box.empty()) return true;
      const bool masked = light.soft || light.lamp.shading.half_cone >= 0;
      return masked ? add_masked_light(light, canvas) : add_light(light, canvas);
    });
  }

  /// Also makes the texture the target.
  bool fill(const SdlTexture& target, const PixelBox& box, SDL_Color color) {
    const SDL_Rect rect = to_sdl(box);
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(renderer_, color.r, color.g, color.b, color.a);
    return SDL_SetRenderTarget(renderer_, target.get()) == 0 && SDL_RenderFillRect(renderer_, &rect) == 0;
  }

  /// Draws a part of the scratch texture at the same place in the target.
  bool copy_scratch(const PixelBox& box, SDL_BlendMode mode, SDL_Color tint = grey(255)) {
    const SDL_Rect part = to_sdl(box);
    return scratch_.set_style(mode, tint) && SDL_RenderCopy(renderer_, scratch_.get(), &part, &part) == 0;
  }

  /// The falloff is round, so its texture can stay upright on the screen.
  void start_falloff_mesh(const PlacedLight& light, const Canvas& canvas) {
    const double side = 2 * FalloffTextures::reach * light.range;
    // The software renderer rounds a vertex's texel down, and takes one more from the highest.
    const double middle = 0.5 + (software_ ? 1.0 / falloffs_.side() : 0);
    mesh_.start(light.lamp.box, {{length(canvas.to_world.x) / side, 0},
                                 {0, length(canvas.to_world.y) / side},
                                 canvas.from_world(light.position),
                                 {middle, middle}});
  }

  bool add_light(const PlacedLight& light, const Canvas& canvas) {
    start_falloff_mesh(light, canvas);
    mesh_.add_outline(light.outlines, canvas.from_world);
    Color left = color_of(light);
    if (light.lamp.shading.falls(Falloff::none)) {
      mesh_.paint(to_sdl(left));
      return mesh_.draw(renderer_, nullptr, SDL_BLENDMODE_ADD);
    }
    // A vertex's colour stops at 1. Brighter channels take a brighter texture, and two passes for the rest.
    const auto doublings_for = [](float value) { return value < 2 ? 0 : std::min(std::ilogb(value), 8); };
    while (left != Color(0)) {
      const float strongest = std::max({left.x, left.y, left.z});
      const int doublings = doublings_for(strongest);
      const int passes = std::ldexp(strongest, -doublings) > 1 ? 2 : 1;
      Color color(0);
      for (int c = 0; c < 3; ++c) {
        if (doublings_for(left[c]) != doublings) continue;
        color[c] = std::ldexp(left[c], -doublings) / static_cast<float>(passes);
        left[c] = 0;
      }
      mesh_.paint(to_sdl(color));
      SDL_Texture* texture = falloffs_.get(light.lamp.shading, doublings);
      for (int pass = 0; pass < passes; ++pass) {
        if (texture == nullptr || !mesh_.draw(renderer_, texture, SDL_BLENDMODE_ADD)) return false;
      }
    }
    return true;
  }

  /// Works out the share, the cone and the falloff in the scratch target, and then adds that in colour.
  bool add_masked_light(const PlacedLight& light, const Canvas& canvas) {
    const PixelBox& box = light.lamp.box;
    mesh_.start(box);
    const std::size_t count = light.outline_ends.size();
    for (std::size_t i = 0, begin = 0; i < count; begin = light.outline_ends[i++]) {
      mesh_.set_color(grey(static_cast<std::uint8_t>(255 * (i + 1) / count - 255 * i / count)));
      mesh_.add_outline(light.outlines.subspan(begin, light.outline_ends[i] - begin), canvas.from_world);
    }
    bool ok = fill(scratch_, box, grey(0)) && mesh_.draw(renderer_, nullptr, SDL_BLENDMODE_ADD);
    if (light.lamp.shading.half_cone >= 0) ok = ok && apply_cone(light, canvas);

    start_falloff_mesh(light, canvas);
    mesh_.add_box();
    SDL_Texture* falloff = falloffs_.get(light.lamp.shading, 0);
    ok = ok && falloff != nullptr && mesh_.draw(renderer_, falloff, SDL_BLENDMODE_MOD) &&
         SDL_SetRenderTarget(renderer_, light_.get()) == 0;

    const Color color = color_of(light);
    const float passes = std::min(std::ceil(std::max({color.x, color.y, color.z})), 32.0F);
    for (int pass = 0; pass < static_cast<int>(passes); ++pass) {
      ok = ok && copy_scratch(box, SDL_BLENDMODE_ADD, to_sdl(color / passes));
    }
    return ok;
  }

  /// Darkens wedges: in steps across the cone's soft edge, and wholly outside it.
  bool apply_cone(const PlacedLight& light, const Canvas& canvas) {
    const Shading& shading = light.lamp.shading;
    const auto rim = [&](double angle) {
      return canvas.from_world(light.position +
                               heading(light.direction + angle) * (2.0 * light.range + 4 * canvas.pixel));
    };
    mesh_.start(light.lamp.box);
    const auto add_wedges = [&](Interval angles, int steps) {
      for (int i = 0; i < steps && !angles.empty(); ++i) {
        const Interval wedge{angles.at(static_cast<double>(i) / steps), angles.at((i + 1.0) / steps)};
        mesh_.set_color(grey(to_byte(scalar::cone_at(shading, static_cast<float>(wedge.at(0.5)), 1e9F))));
        for (double side : {-1, 1}) {
          mesh_.add_triangle(canvas.from_world(light.position), rim(side * wedge.low),
                             rim(side * wedge.high));
        }
      }
    };
    add_wedges({shading.half_cone - shading.fade, shading.half_cone}, 48);
    add_wedges({shading.half_cone, pi}, 3);
    return mesh_.draw(renderer_, nullptr, SDL_BLENDMODE_MOD);
  }

  /// Each polygon is rounded to pixels in its own way, so those along a thin wall get only the ambient, as
  /// `base`.
  bool draw_strips(std::span<const GlowTriangle> triangles, const Canvas& canvas, Color base) {
    mesh_.start({0, 0, canvas.width, canvas.height});
    for (const GlowTriangle& triangle : triangles) {
      mesh_.set_color(to_sdl(base + triangle.colors[0]));
      std::array corners{widen(triangle.corners[0]), widen(triangle.corners[1]), widen(triangle.corners[2])};
      if (area_of(corners) < 0) std::swap(corners[0], corners[1]);
      software_ ? mesh_.add_grown(corners, {}) : mesh_.add_triangle(corners[0], corners[1], corners[2]);
    }
    return mesh_.draw(renderer_, nullptr, SDL_BLENDMODE_NONE);
  }

  /// Covers the light map with a picture of what is remembered, in which the viewers' polygons are holes.
  bool hide_unseen(const PreparedFrame& frame) {
    const Canvas& canvas = frame.layout.canvas;
    const ExploredWindow& explored = frame.explored;
    const PixelBox all{0, 0, canvas.width, canvas.height};
    bool ok = fill(scratch_, all, to_sdl(frame.settings.unexplored));
    if (explored.width > 0) {
      ok =
          ok && upload_memory(explored, frame.settings) &&
          stretch(memory_, {explored.width, explored.height}, explored.from_canvas, all, TexelFilter::linear);
    }
    mesh_.start(all);
    for (std::size_t i = 0; i < explored.dim.size(); ++i) {
      mesh_.set_color(to_sdl(memory_of(frame.settings, 1 - explored.dimming[i])));
      mesh_.add_grown(explored.dim[i], canvas.from_world);
    }
    mesh_.set_color(to_sdl(frame.settings.unexplored));
    for (std::size_t i = 0; i < explored.unseen.size(); ++i)
      mesh_.add_grown(explored.unseen[i], canvas.from_world);
    mesh_.set_color({0, 0, 0, 0});
    for (const PlacedLight& viewer : frame.viewers) mesh_.add_outline(viewer.outlines, canvas.from_world);
    return ok && mesh_.draw(renderer_, nullptr, SDL_BLENDMODE_NONE) &&
           SDL_SetRenderTarget(renderer_, light_.get()) == 0 && copy_scratch(all, SDL_BLENDMODE_BLEND);
  }

  bool upload_memory(const ExploredWindow& explored, const LightingSettings& settings) {
    std::uint32_t palette[256];
    for (int known = 0; known < 256; ++known) {
      const float share = std::min(static_cast<float>(known) * explored_gain / 255, 1.0F);
      const SDL_Color color = to_sdl(memory_of(settings, share));
      palette[known] = 0xff000000 | color.r << 16 | color.g << 8 | color.b;
    }
    // The filter reads a texel past the last, where a larger window may have been.
    const SDL_Rect all{0, 0, explored.width + 1, explored.height + 1};
    void* pixels = nullptr;
    int pitch = 0;
    if (!memory_.reserve(renderer_, all.w, all.h) ||
        SDL_LockTexture(memory_.get(), &all, &pixels, &pitch) != 0) {
      return false;
    }
    for (std::ptrdiff_t y = 0; y < all.h; ++y) {
      const std::uint8_t* row =
          explored.levels.data() + std::min<std::ptrdiff_t>(y, explored.height - 1) * explored.width;
      std::uint32_t* const end =
          std::transform(row, row + explored.width, static_cast<std::uint32_t*>(pixels) + y * (pitch / 4),
                         [&](std::uint8_t known) { return palette[known]; });
      *end = end[-1];
    }
    SDL_UnlockTexture(memory_.get());
    return true;
  }

  /// Draws the first `size` texels of a texture within `box`.
  bool stretch(const SdlTexture& source, SDL_Point size, const Affine& to_texels, const PixelBox& box,
               TexelFilter filter) {
    SDL_Texture* texture = source.get();
    SDL_SetTextureScaleMode(texture,
                            filter == TexelFilter::linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_Point full{1, 1};
    SDL_QueryTexture(texture, nullptr, nullptr, &full.x, &full.y);
    const Affine to_texture{{1.0 / full.x, 0}, {0, 1.0 / full.y}};
    mesh_.start(box, to_texels.then(to_texture));
    const Affine to_pixels = to_texels.inverse();
    const Vec texels = widen(glm::vec2(size.x, size.y));
    if (!software_) {
      for (const Vec corner : {Vec{texels.x, 0}, Vec{0, texels.y}})
        mesh_.add_triangle(to_pixels(Vec{0, 0}), to_pixels(corner), to_pixels(texels));
      return mesh_.draw(renderer_, texture, SDL_BLENDMODE_NONE);
    }
    // The software renderer's triangles know only whole texels, and no filter.
    const bool is_sheared = std::abs(dot(unit(to_pixels.x), unit(to_pixels.y))) > 1e-4;
    if (is_sheared || std::max(length(to_pixels.x), length(to_pixels.y)) > 64) {
      // A copy cannot shear, and would scale all of a few large texels before clipping. So draw each by
      // itself.
      for (int i = 0; i < size.x * size.y; ++i) {
        const Vec texel = widen(glm::ivec2(i % size.x, i / size.x));
        mesh_.set_texture({{0, 0}, {0, 0}, {0, 0}, to_texture(texel + Vec{0.5, 0.5})});
        for (Vec side : {Vec{1, 0}, Vec{0, 1}}) {
          mesh_.add_triangle(to_pixels(texel), to_pixels(texel + side), to_pixels(texel + Vec{1, 1}));
        }
      }
      return mesh_.draw(renderer_, texture, SDL_BLENDMODE_NONE);
    }
    const Vec extent{length(to_pixels.x) * texels.x, length(to_pixels.y) * texels.y};
    const Vec corner = to_pixels(texels * 0.5) - extent * 0.5;
    const auto whole = [](double value) { return static_cast<int>(std::lround(value)); };
    const SDL_Rect from{0, 0, size.x, size.y};
    const SDL_Rect to{whole(corner.x), whole(corner.y), whole(extent.x), whole(extent.y)};
    // Without blending, a turned copy clears some pixels along its border. The textures are opaque.
    return SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND) == 0 &&
           SDL_RenderCopyEx(renderer_, texture, &from, &to,
                            std::atan2(to_pixels.x.y, to_pixels.x.x) * 180 / pi, nullptr,
                            perp_dot(to_pixels.x, to_pixels.y) < 0 ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE) == 0;
  }

  SDL_Renderer* renderer_;
  bool software_;
  FramePreparer preparer_;
  LightField plain_field_;  // For sprites.
  ResetWatch resets_;
  SdlMesh mesh_;
  std::vector<PlacedLight> night_sights_;
  SpritePainter sprites_{renderer_, Backend::sdl};
  SdlTexture light_{SDL_TEXTUREACCESS_TARGET};
  SdlTexture scratch_{SDL_TEXTUREACCESS_TARGET};
  SdlTexture memory_{SDL_TEXTUREACCESS_STREAMING};
  FalloffTextures falloffs_{renderer_};
};

}  // namespace

NewPainter make_sdl_painter(SDL_Renderer* renderer, const ParallelFor& parallel_for) {
  if (SDL_RenderTargetSupported(renderer) == SDL_FALSE) {
    return Error{ErrorCode::unsupported,
                 "the sdl back end needs render targets, and this SDL_Renderer has none"};
  }
  return {std::make_unique<SdlPainter>(renderer, parallel_for)};
}

}  // namespace sightline::detail::lighting
