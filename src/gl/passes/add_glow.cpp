#include "gl/passes/add_glow.hpp"

namespace sightline::detail::lighting {

Result<void> GlAddGlow::draw(const GlFrame& frame) {
  const std::span<const GlowTriangle> glow = frame.prepared.glow;
  if (glow.empty()) return {};
  triangles_.upload({reinterpret_cast<const float*>(glow.data()), glow.size_bytes() / sizeof(float)});
  if (auto used = frame.use(program_); !used) return used;
  frame.blend(GL_FUNC_ADD);
  const auto add_into = [&](const GlTexture& sums) {
    sums.resume_drawing(frame.canvas().width, frame.canvas().height);
    triangles_.draw();
  };
  add_into(*frame.sums);
  if (frame.flat_sums != frame.sums) add_into(*frame.flat_sums);
  return {};
}

}  // namespace sightline::detail::lighting
