#include "app/paint/bake.hpp"

#include <cmath>
#include <cstdint>
#include <vector>

namespace sightline::app {

Swatch bake(glm::ivec2 size, const std::function<Texel(glm::vec2)>& texel) {
  Swatch swatch;
  for (Bitmap* bitmap : {&swatch.color, &swatch.normal, &swatch.emissive}) bitmap->reset(size);
  std::vector<Texel> texels;
  texels.reserve(swatch.color.pixels.size());
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) texels.push_back(texel(glm::vec2(x, y) + 0.5F));
  }
  const auto at = [&](int x, int y) -> const Texel& {
    return texels[(y + size.y) % size.y * size.x + (x + size.x) % size.x];
  };
  const auto pack = [](glm::vec3 color, float alpha) {
    return Pixel(glm::clamp(glm::vec4(color, alpha), 0.0F, 1.0F) * 255.0F + 0.5F);
  };
  bool emits = false;
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const Texel& here = at(x, y);
      const glm::vec3 normal = glm::normalize(
          glm::vec3(at(x - 1, y).height - at(x + 1, y).height, at(x, y + 1).height - at(x, y - 1).height, 2));
      const float relief = 0.7F + 0.3F * normal.z + 0.16F * (normal.y - normal.x);
      swatch.color.at(x, y) = pack(here.color * relief, here.alpha);
      swatch.normal.at(x, y) = pack(normal * 0.5F + 0.5F, 1);
      swatch.emissive.at(x, y) = pack(here.emissive, 1);
      emits = emits || here.emissive != Color(0);
    }
  }
  if (!emits) swatch.emissive = {};
  return swatch;
}

float chance(int a, int b, int c) {
  std::uint32_t bits = std::uint32_t(a) * 0x9e3779b1U + std::uint32_t(b) * 0x85ebca77U +
                       std::uint32_t(c) * 0xc2b2ae3dU + 0x27d4eb2fU;
  for (int round = 0; round < 2; ++round) bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
  return float(bits >> 8) / float(1 << 24);
}

float noise(glm::vec2 point, float scale, int seed) {
  const int wrap = static_cast<int>(512 / scale) - 1;
  const glm::vec2 cell = glm::floor(point / scale);
  const glm::vec2 part = point / scale - cell;
  const auto corner = [&](int x, int y) {
    return chance((int(cell.x) + x) & wrap, (int(cell.y) + y) & wrap, seed);
  };
  const float across = ramp(0, 1, part.x);
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), across), glm::mix(corner(0, 1), corner(1, 1), across),
                  ramp(0, 1, part.y));
}

float grain(glm::vec2 point, float scale, int seed) {
  return 0.55F * noise(point, scale, seed) + 0.3F * noise(point, scale / 2, seed + 1) +
         0.15F * noise(point, scale / 4, seed + 2);
}

}  // namespace sightline::app
