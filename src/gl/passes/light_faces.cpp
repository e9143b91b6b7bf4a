#include "gl/passes/light_faces.hpp"

namespace sightline::detail::lighting {
namespace {

/// Every driver allows a texture this wide.
constexpr int face_table_width = 2048;

void write_faces(std::span<const PlacedFace> faces, std::vector<float>& out) {
  out.clear();
  for (const PlacedFace& face : faces) {
    const glm::vec2 low(face.box.x0, face.box.y0);
    const glm::vec2 high(face.box.x1, face.box.y1);
    put(out, low.x, low.y, high.x, high.y);
    const auto& sides = face.sides;
    put(out, sides[0].x, sides[1].x, sides[2].x, sides[3].x);
    put(out, sides[0].y, sides[1].y, sides[2].y, sides[3].y);
    put(out, sides[0].at_origin, sides[1].at_origin, sides[2].at_origin, sides[3].at_origin);
    put(out, face.inward, face.apex_depth);
    put(out, face.along, face.feather);
    put(out, face.first_foot, face.last_foot, face.run_end, face.most_blur);
    const glm::vec2 run(face.run % face_table_width, face.run / face_table_width);
    put(out, run.x, run.y, face.cells_deep, face.is_fan ? 1 : 0);
  }
}

/// Puts the planes from `first` up to `end` in the channels of whole rows of texels.
void write_face_table(const PlacedFaces& faces, std::size_t first, std::size_t end, std::vector<float>& out) {
  out.assign((faces.stride / face_table_width + 1) * face_table_width * 4, 0);
  for (std::size_t plane = first; plane < end; ++plane) {
    for (std::size_t i = 0; i < faces.stride; ++i)
      out[4 * i + plane - first] = faces.table[plane * faces.stride + i];
  }
}

}  // namespace

Result<void> GlLightFaces::draw(GlFrame& frame) {
  const PlacedFaces& faces = frame.prepared.faces;
  if (faces.empty()) return {};
  write_faces(faces.pieces, frame.floats);
  faces_.upload(frame.floats);
  frame.face_light = &light_;
  if (auto drawn = draw_into(light_, frame, false); !drawn || !faces.has_memory) return drawn;
  frame.face_memory = &memory_;
  return draw_into(memory_, frame, true);
}

Result<void> GlLightFaces::draw_into(GlTexture& target, GlFrame& frame, bool memory) {
  const PlacedFaces& faces = frame.prepared.faces;
  write_face_table(faces, memory ? 4 : 0, memory ? 5 : faces.has_sight ? 4 : 3, frame.floats);
  const auto rows = static_cast<int>(frame.floats.size() / 4 / face_table_width);
  if (rows > gl_.most_texture_size) return cannot_draw();
  table_.upload(face_table_width, rows, frame.floats.data());
  if (auto started = target.start_drawing(frame.canvas().width, frame.canvas().height); !started)
    return started;
  if (auto used = frame.use(program_); !used) return used;
  program_.read("u_sums", frame.sums);
  program_.read("u_table", &table_);
  program_.set("u_table_width", face_table_width);
  program_.set("u_memory", static_cast<int>(memory));
  frame.blend(GL_MAX);
  faces_.draw();
  return {};
}

}  // namespace sightline::detail::lighting
