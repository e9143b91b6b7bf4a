#include "gl/passes/add_lights.hpp"

#include <cstring>

namespace sightline::detail::lighting {
namespace {

// These must agree with shaders/lamp.glsl. A texel is a vec4.
constexpr int lamp_texels = 5 + (sizeof(Shading) + 15) / 16;
constexpr int lamps_per_row = 256;

const PlacedLight& light_or_viewer(const PreparedFrame& frame, std::size_t number) {
  return number < frame.lights.size() ? frame.lights[number] : frame.viewers[number - frame.lights.size()];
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

/// The lights and then the viewers, padded to whole rows.
void write_lamps(const PreparedFrame& frame, GlTileAtlas<std::uint8_t>& masks, std::vector<float>& out) {
  masks.clear();
  out.clear();
  const Affine to_screen = frame.layout.canvas.from_world.then(frame.layout.screen_to_canvas.inverse());
  const std::size_t count = frame.lights.size() + frame.viewers.size();
  for (std::size_t i = 0; i < count; ++i) {
    const PlacedLight& light = light_or_viewer(frame, i);
    const PlacedLamp& lamp = light.lamp;
    put(out, lamp.ahead, lamp.origin_x);
    put(out, lamp.aside, lamp.origin_y);
    if (i >= frame.lights.size()) {
      put(out, 0, 0, 0, 1);
    } else {
      put(out, lamp.color[0], lamp.color[1], lamp.color[2], 0);
    }
    const glm::vec2 place = narrow(to_screen(light.position));
    put(out, place.x, place.y, static_cast<float>(std::max(light.height * length(to_screen.x), 1e-3)), 0);
    const PixelBox tiles = light.mask != nullptr ? light.mask->box : PixelBox{};
    const auto first_code = static_cast<float>(light.mask != nullptr ? masks.add(*light.mask) : 0);
    put(out, first_code, static_cast<float>(tiles.x0), static_cast<float>(tiles.y0),
        static_cast<float>(tiles.x1 - tiles.x0));
    const std::size_t shading = out.size();
    out.resize((i + 1) * lamp_texels * 4);
    std::memcpy(&out[shading], &lamp.shading, sizeof lamp.shading);
  }
  out.resize((count / lamps_per_row + 1) * lamps_per_row * lamp_texels * 4);
}

void write_slivers(const PreparedFrame& frame, std::vector<float>& out) {
  out.clear();
  for (std::size_t i = 0; i < frame.lights.size() + frame.viewers.size(); ++i) {
    const PlacedLight& light = light_or_viewer(frame, i);
    for (const PlacedSliver& sliver : light.slivers) {
      put(out, quad_around(sliver, light.lamp.box));
      put(out, sliver.first, sliver.origin_x);
      put(out, sliver.second, sliver.origin_y);
      put(out, sliver.end, static_cast<float>(i));
      put(out, sliver.along, sliver.step);
      out.insert(out.end(), sliver.value.terms.begin(), sliver.value.terms.end());
      out.insert(out.end(), sliver.step_mix.begin(), sliver.step_mix.end());
    }
  }
}

}  // namespace

Result<void> GlAddLights::start(GlFrame& frame) {
  frame.sums = &sums_;
  return sums_.start_drawing(frame.canvas().width, frame.canvas().height);
}

Result<void> GlAddLights::draw(GlFrame& frame) {
  write_lamps(frame.prepared, masks_, frame.floats);
  if (!masks_.empty()) {
    if (auto uploaded = masks_.upload(); !uploaded) return uploaded;
  }
  constexpr int row = lamps_per_row * lamp_texels;
  lamps_.upload(row, static_cast<int>(frame.floats.size() / 4 / row), frame.floats.data());
  frame.lamps = &lamps_;
  write_slivers(frame.prepared, frame.floats);
  slivers_.upload(frame.floats);

  if (auto used = frame.use(program_); !used) return used;
  program_.set("u_has_masks", static_cast<int>(!masks_.empty()));
  program_.read("u_mask_codes", masks_.codes());
  program_.read("u_mask_values", masks_.values());
  frame.blend(GL_FUNC_ADD);
  slivers_.draw();
  return {};
}

}  // namespace sightline::detail::lighting
