#include "render/gl_instances.hpp"

namespace sightline::detail::lighting {
namespace {

void put(std::vector<float>& out, float x, float y, float z, float w) { out.insert(out.end(), {x, y, z, w}); }
void put(std::vector<float>& out, const Plane& plane, float w) {
  put(out, plane.x, plane.y, plane.at_origin, w);
}

void put(std::vector<float>& out, const std::array<Vec, 4>& quad) {
  for (Vec corner : quad) out.insert(out.end(), {static_cast<float>(corner.x), static_cast<float>(corner.y)});
}

/// A triangle strip around the part of the sliver that is in the box, smooth edges included.
std::array<Vec, 4> quad_around(const PlacedSliver& sliver, const PixelBox& pixels) {
  constexpr double margin = 0.8;  // Over half a pixel's diagonal.
  const Bounds box{widen(glm::vec2(pixels.x0, pixels.y0)), widen(glm::vec2(pixels.x1, pixels.y1))};
  const Vec origin{sliver.origin_x, sliver.origin_y};
  const Vec ahead{sliver.along.x, sliver.along.y};
  const double middle = dot(ahead, mix(box.min, box.max, 0.5) - origin) + sliver.along.at_origin;
  const double spread = dot({std::abs(ahead.x), std::abs(ahead.y)}, box.max - box.min) / 2;
  const double least = std::max(middle - spread, -margin);
  const double most = std::max(least, std::min<double>(middle + spread, sliver.limit + 0.1));
  const auto corner = [&](const Plane& side, double along) {
    const Vec normal{side.x, side.y};
    const Vec point =
        left_of(normal) * (sliver.along.at_origin - along) - left_of(ahead) * (side.at_origin + margin);
    return origin + point * (1 / perp_dot(ahead, normal));
  };
  const std::array quad{corner(sliver.first, least), corner(sliver.second, least), corner(sliver.first, most),
                        corner(sliver.second, most)};
  const Bounds precise = box.grown(8192);
  if (std::all_of(quad.begin(), quad.end(), [&](Vec p) { return precise.touches({p, p}); })) return quad;
  return {box.min, {box.max.x, box.min.y}, {box.min.x, box.max.y}, box.max};
}

}  // namespace

void write_lamps(std::span<Emitter* const> emitters, const View& view, std::vector<float>& out) {
  out.clear();
  const Affine to_screen = view.canvas.from_world.then(view.screen_to_canvas.inverse());
  for (const Emitter* emitter : emitters) {
    const PlacedLamp& lamp = emitter->lamp;
    const Light& light = emitter->light;
    put(out, lamp.ahead, lamp.origin_x);
    put(out, lamp.aside, lamp.origin_y);
    if (emitter->is_viewer) {
      put(out, 0, 0, 0, 1);
    } else {
      put(out, lamp.color[0], lamp.color[1], lamp.color[2], 0);
    }
    put(out, lamp.range, lamp.half_cone, lamp.fade, static_cast<float>(lamp.falloff));
    const glm::vec2 place = narrow(to_screen(widen(light.position)));
    const double height = (light.height > 0 ? light.height : light.range / 4) * length(to_screen.x);
    put(out, place.x, place.y, static_cast<float>(std::max(height, 1e-3)), 0);
  }
  out.resize((emitters.size() / lamps_per_row + 1) * lamps_per_row * lamp_texels * 4);
}

void write_slivers(std::span<Emitter* const> emitters, std::vector<float>& out) {
  out.clear();
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    for (const PlacedSliver& sliver : emitters[i]->placed) {
      put(out, quad_around(sliver, emitters[i]->lamp.box));
      put(out, sliver.first, sliver.origin_x);
      put(out, sliver.second, sliver.origin_y);
      put(out, sliver.end, static_cast<float>(i));
      put(out, sliver.along, 0);
      out.insert(out.end(), sliver.value.begin(), sliver.value.end());
    }
  }
}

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

}  // namespace sightline::detail::lighting
