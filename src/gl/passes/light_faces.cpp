#include "gl/passes/light_faces.hpp"

namespace sightline::detail::lighting {
namespace {

void write_faces(std::span<const PlacedFace> faces, std::vector<float>& out) {
  out.clear();
  for (const PlacedFace& face : faces) {
    put(out, face.quad);
    const auto& sides = face.sides;
    put(out, sides[0].x, sides[1].x, sides[2].x, sides[3].x);
    put(out, sides[0].y, sides[1].y, sides[2].y, sides[3].y);
    put(out, sides[0].at_origin, sides[1].at_origin, sides[2].at_origin, sides[3].at_origin);
    put(out, face.along, face.length);
    put(out, face.inward, 0);
    put(out, face.read_x, face.read_y, face.read_step_x, face.read_step_y);
    put(out, face.first_read, face.last_read, 0, 0);
  }
}

}  // namespace

Result<void> GlLightFaces::draw(GlFrame& frame) {
  if (frame.prepared.faces.empty()) return {};
  write_faces(frame.prepared.faces, frame.floats);
  faces_.upload(frame.floats);
  if (auto started = light_.start_drawing(frame.canvas().width, frame.canvas().height); !started)
    return started;
  if (auto used = frame.use(program_); !used) return used;
  program_.read("u_sums", frame.sums);
  program_.read("u_flat_sums", frame.flat_sums);
  frame.blend(GL_MAX);
  faces_.draw();
  frame.face_light = &light_;
  return {};
}

}  // namespace sightline::detail::lighting
