#include "gl/passes/add_glow.hpp"

namespace sightline::detail::lighting {

Result<void> GlAddGlow::draw(const GlFrame& frame) {
  const PlacedGlow& glow = frame.prepared.glow;
  if (glow.floor.empty()) return {};
  if (auto used = frame.use(program_); !used) return used;
  const auto blend = [&](GlQuads& quads, std::span<const GlowTriangle> triangles, GLenum equation) {
    quads.upload({reinterpret_cast<const float*>(triangles.data()), triangles.size_bytes() / sizeof(float)});
    frame.blend(equation);
    quads.draw();
  };
  blend(floor_, glow.floor, GL_MAX);
  if (!glow.edges.empty()) blend(edges_, glow.edges, GL_MIN);
  return {};
}

}  // namespace sightline::detail::lighting
