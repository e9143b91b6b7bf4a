#include "gl/passes/add_glow.hpp"

namespace sightline::detail::lighting {

Result<void> GlAddGlow::draw(const GlFrame& frame) {
  const std::span<const GlowTriangle> glow = frame.prepared.glow;
  if (glow.empty()) return {};
  triangles_.upload({reinterpret_cast<const float*>(glow.data()), glow.size_bytes() / sizeof(float)});
  if (auto used = frame.use(program_); !used) return used;
  frame.blend(GL_FUNC_ADD);
  frame.sums->resume_drawing(frame.canvas().width, frame.canvas().height);
  triangles_.draw();
  return {};
}

}  // namespace sightline::detail::lighting
