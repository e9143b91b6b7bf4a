#include "gl/passes/light_uprights.hpp"

#include <cmath>

namespace sightline::detail::lighting {
namespace {

/// Adds an instance of shaders/upright.vert for each cell of the patch's mesh.
void write_cells(const UprightPatch& patch, const UprightMesh& mesh, const Camera& camera,
                 std::vector<float>& out) {
  const Vec right = heading(camera.rotation);
  const Vec front = left_of(right) * (camera.y_up ? -1 : 1);
  // A patch of one row is a strip of a level surface, which faces up.
  const bool is_level = patch.box.y1 - patch.box.y0 == 1;
  const glm::vec2 low(patch.box.x0, patch.box.y0);
  const glm::vec2 size = glm::vec2(patch.box.x1, patch.box.y1) - low;
  const auto vertices = mesh.vertices();
  const int stride = mesh.cells().x + 1;
  for (int y = 0; y < mesh.cells().y; ++y) {
    for (int x = 0; x < mesh.cells().x; ++x) {
      const int first = y * stride + x;
      const int last = first + stride + 1;
      const glm::vec2 from = low + vertices[first].uv * size;
      const glm::vec2 to = low + vertices[last].uv * size;
      put(out, from.x, from.y, to.x, to.y);
      for (int corner : {first, first + 1, last - 1, last}) {
        const UprightVertex& vertex = vertices[corner];
        put(out, vertex.light.x, vertex.light.y, vertex.light.z, static_cast<float>(patch.foot));
        const Vec level{vertex.direction.x, vertex.direction.y};
        const glm::vec2 toward = narrow(Vec{dot(level, right), dot(level, front)});
        const float up = vertex.direction.z;
        put(out, toward.x, is_level ? -toward.y : up, is_level ? up : toward.y, 0);
      }
    }
  }
}

}  // namespace

Result<void> GlLightUprights::draw(GlFrame& frame, LightField& field) {
  if (frame.options.surfaces.height == 0) return {};
  const World& world = *source_of(field).value().world;
  const Frame& source = *source_of(field).value().frame;
  if (auto read = read_feet(frame, source.camera.zoom); !read) return read;
  const ScreenLayout& layout = frame.prepared.layout;
  frame.floats.clear();
  for (const UprightPatch& patch :
       patches_.find(world, source.camera, frame.scale, foot_texels_, layout.width)) {
    if (auto built = mesh_.build(field, patch.sprite); !built)
      return Error{built.error().code, "surfaces.height: " + built.error().message};
    write_cells(patch, mesh_, source.camera, frame.floats);
  }
  if (frame.floats.empty()) return {};

  cells_.upload(frame.floats);
  if (auto started = light_.start_drawing(layout.width, layout.height); !started) return started;
  if (auto used = frame.use(program_); !used) return used;
  program_.read("u_feet", &feet_);
  cells_.draw();
  frame.upright_light = &light_;
  return {};
}

Result<void> GlLightUprights::read_feet(const GlFrame& frame, float zoom) {
  const ScreenLayout& layout = frame.prepared.layout;
  if (auto started = feet_.start_drawing(layout.width, layout.height); !started) return started;
  if (auto used = frame.use(feet_program_); !used) return used;
  feet_program_.read_sharply("u_height", frame.options.surfaces.height);
  feet_program_.set("u_pixels_per_unit", frame.options.surfaces.height_scale * frame.scale.y * zoom, 0);
  gl_.Disable(GL_BLEND);
  frame.whole_target.draw();
  foot_texels_.resize(static_cast<std::size_t>(layout.width) * layout.height);
  feet_.read_back(layout.width, layout.height, foot_texels_.data());
  return {};
}

}  // namespace sightline::detail::lighting
