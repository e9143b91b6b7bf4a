// What the three back ends have in common.
#pragma once

#include "lighting/frame/back_end.hpp"
#include "sightline/render.hpp"

namespace sightline::detail::lighting {

class Painter {
 public:
  Painter() = default;
  Painter(const Painter&) = delete;
  Painter& operator=(const Painter&) = delete;
  virtual ~Painter() = default;

  /// In both of these, the field holds a frame.
  virtual Result<void> draw(LightField& field, const DrawOptions& options) = 0;
  /// `is_list` says how an error is to name a sprite.
  virtual Result<void> draw_upright(LightField& field, std::span<const TexturedSprite> sprites,
                                    bool is_list) = 0;
  virtual Backend backend() const = 0;
  virtual FrameStats stats() const = 0;
};

using NewPainter = Result<std::unique_ptr<Painter>>;

NewPainter make_sdl_painter(SDL_Renderer* renderer, const ParallelFor& parallel_for);
NewPainter make_cpu_painter(SDL_Renderer* renderer, const ParallelFor& parallel_for);
NewPainter make_gl_painter(const ParallelFor& parallel_for);

}  // namespace sightline::detail::lighting
