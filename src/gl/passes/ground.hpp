// The passes that light a canvas's floor, and all that they keep for one FramePreparer.
#pragma once

#include "gl/passes/add_glow.hpp"
#include "gl/passes/add_lights.hpp"

namespace sightline::detail::lighting {

struct GlGround : GlObject {
  GlGround(const Gl& gl, ShadowForm form, const ParallelFor& parallel_for)
      : GlObject(gl), preparer(form, parallel_for) {}

  /// Prepares the frame, and gives it `sums` that hold its glow and slivers. They are left as the target.
  Result<GlFrame> draw(const GlDraw& draw, LightField& field, const ScreenLayout& layout) {
    const auto prepared = preparer.prepare(field, layout);
    if (!prepared) return prepared.error();
    GlFrame frame{draw, *prepared.value(), tables};
    if (const ExploredWindow& window = frame.prepared.explored; window.width > 0) {
      explored.upload(window.width, window.height, window.levels.data());
      frame.explored = &explored;
    }
    if (auto uploaded = tables.upload(frame.prepared); !uploaded) return uploaded.error();
    if (auto started = add_lights.start(frame); !started) return started.error();
    if (auto drawn = add_glow.draw(frame); !drawn) return drawn.error();
    if (auto drawn = add_lights.draw_slivers(frame); !drawn) return drawn.error();
    return frame;
  }

  FramePreparer preparer;
  GlTables tables{gl_};
  GlTexture explored{gl_, GlTexture::one_byte};
  GlAddGlow add_glow{gl_};
  GlAddLights add_lights{gl_};
};

}  // namespace sightline::detail::lighting
