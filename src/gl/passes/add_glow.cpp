#include "gl/passes/add_glow.hpp"

namespace sightline::detail::lighting {

static void draw_triangles(GlQuads& quads, std::span<const GlowTriangle> triangles) {
  quads.upload({reinterpret_cast<const float*>(triangles.data()), triangles.size_bytes() / sizeof(float)});
  quads.draw();
}

Result<void> GlAddGlow::draw(const GlFrame& frame) {
  const PlacedGlow& glow = frame.prepared.glow;
  if (glow.floor.empty()) return {};
  if (auto used = frame.use(program_); !used) return used;
  program_.set("u_mark", 0);
  frame.blend(GL_MAX);
  draw_triangles(floor_, glow.floor);
  frame.blend(GL_MIN);
  if (!glow.edges.empty()) draw_triangles(edges_, glow.edges);
  return {};
}

Result<void> GlAddGlow::draw_wall_pixels(GlFrame& frame) {
  const PreparedFrame& prepared = frame.prepared;
  if (prepared.wall_pixels.empty() && prepared.wall_texels.empty()) return {};
  if (auto started = wall_light_.start_drawing(frame.canvas().width, frame.canvas().height); !started)
    return started;
  if (auto used = frame.use(program_); !used) return used;
  gl_.Disable(GL_BLEND);
  program_.set("u_mark", 1);
  if (!prepared.wall_pixels.empty()) draw_triangles(wall_pixels_, prepared.wall_pixels);
  program_.set("u_mark", 2);
  if (!prepared.wall_texels.empty()) draw_triangles(wall_texels_, prepared.wall_texels);
  frame.wall_light = &wall_light_;
  return {};
}

}  // namespace sightline::detail::lighting
