#include "app/scenes/swatches.hpp"

#include <cmath>

#include "app/paint/bake.hpp"

namespace sightline::app::swatches {
namespace {

/// A place in a wall of stones laid in rows.
struct Stone {
  glm::vec2 point;
  glm::vec2 size;
  int id;
};

/// Rows `height` tall, each of `count` stones of uneven length, repeating every 512.
Stone stone_at(glm::vec2 point, float height, int count) {
  const int row = static_cast<int>(point.y / height);
  const float length = 512.0F / float(count);
  const auto joint = [&](int index) {
    return (float(index) + 0.6F * chance((index + count) % count, row, 7)) * length;
  };
  const float x = std::fmod(point.x + 512 * chance(row, 3), 512.0F);
  int index = static_cast<int>(x / length);
  if (x < joint(index)) --index;
  return {{x - joint(index), point.y - float(row) * height},
          {joint(index + 1) - joint(index), height},
          row * count + (index + count) % count};
}

/// Weathered stone, `edge` texels in from its outline.
Texel dressed_stone(glm::vec2 point, float edge, Color color) {
  const float rough = grain(point, 16, 20);
  return {color * (0.8F + 0.4F * rough), 4 * ramp(0, 6, edge) + 2.5F * rough, ramp(0, 1.2F, edge)};
}

/// Boards that run along x.
Texel boards(glm::vec2 point, float width, Color color) {
  const int board = static_cast<int>(point.y / width);
  const float joint = ramp(0, 1.8F, width / 2 - std::abs(std::fmod(point.y, width) - width / 2));
  const float fibre = grain({point.x + 90 * float(board), point.y * 16}, 64, 30);
  return {color * (0.65F + 0.45F * fibre + 0.2F * chance(board, 31)) * (0.45F + 0.55F * joint),
          joint + fibre};
}

Texel iron(glm::vec2 point, float height) {
  return {rgb(0x767880) * (0.7F + 0.5F * grain(point, 8)), height};
}

/// 1 on a line `width` wide where `distance` is 0, fading to 0 beside it.
float streak(float distance, float width) {
  return ramp(width / 2 + 0.8F, width / 2 - 0.8F, std::abs(distance));
}

float bearing(glm::vec2 offset) { return std::atan2(offset.y, offset.x) / full_turn + 0.5F; }

const Swatch& pillar() {
  static const Swatch made = bake({72, 72}, [](glm::vec2 point) {
    const float radius = glm::length(point - 36.0F);
    const float flute = std::cos(bearing(point - 36.0F) * full_turn * 14) * ramp(22, 28, radius);
    Texel texel = dressed_stone(point, 36 - radius, rgb(0xcac4b8) * (1 - 0.35F * streak(radius - 21, 2)));
    texel.height += 0.9F * flute + 7 * ramp(36, 18, radius);
    return texel;
  });
  return made;
}

const Swatch& crate() {
  static const Swatch made = bake({64, 64}, [](glm::vec2 point) {
    const float edge = inset(point, {64, 64}, 2);
    const float batten = glm::max(9 - edge, 4.5F - std::abs(point.x - point.y) * 0.7F);
    Texel texel = boards(point, 64.0F / 6, rgb(0xa87a48) * (1 - 0.5F * ramp(-3.5F, 0, batten)));
    if (batten > 0) texel = {rgb(0xc89860) * (0.75F + 0.4F * grain(point, 8)), 1 + 2 * ramp(0, 2, batten)};
    texel.height *= ramp(0, 2.5F, edge);
    texel.alpha = ramp(-0.5F, 0.5F, edge);
    return texel;
  });
  return made;
}

const Swatch& barrel() {
  static const Swatch made = bake({56, 56}, [](glm::vec2 point) {
    const float radius = glm::length(point - 28.0F);
    Texel texel = boards(point, 8, rgb(0xb08050) * (1 - 0.5F * ramp(15, 19, radius)));
    if (radius > 19) texel = boards({radius, bearing(point - 28.0F) * 126}, 9, rgb(0xa87444));
    if (std::abs(radius - 23) < 1.6F) texel = iron(point, 2);
    texel.height += 5 * ramp(29, 20, radius) - 2 * ramp(20, 18, radius);
    texel.alpha = ramp(28, 27, radius);
    return texel;
  });
  return made;
}

const Swatch& tomb() {
  static const Swatch made = bake({112, 56}, [](glm::vec2 point) {
    const float edge = inset(point, {112, 56}, 5);
    const float blade = inset(point - glm::vec2(20, 24.5F), {72, 7}, 3);
    const float hilt = inset(point - glm::vec2(34, 16), {6, 24}, 3);
    const float sword = ramp(-1, 2, glm::max(blade, hilt));
    Texel texel = dressed_stone(point, edge, rgb(0xb4b8bc) * (1 + 0.2F * sword - 0.4F * streak(edge - 9, 2)));
    texel.height += 2.5F * sword - 1.5F * streak(edge - 9, 2);
    return texel;
  });
  return made;
}

}  // namespace

const Swatch& flagstones() {
  static const Swatch made = bake({512, 512}, [](glm::vec2 point) {
    const Stone stone = stone_at(point, 512.0F / 11, 8);
    const float rough = grain(point, 16, 1);
    const float edge = inset(stone.point, stone.size, 7) - 3.2F * rough + 0.9F;
    const float damp = grain(point, 128, 4);
    const float crack =
        chance(stone.id, 9) > 0.72F ? ramp(0.016F, 0, std::abs(grain(point, 64, 8) - 0.5F)) : 0;
    const glm::vec2 tilt = glm::vec2(chance(stone.id, 1), chance(stone.id, 2)) - 0.5F;
    Color color = glm::mix(rgb(0x9fa2a6), rgb(0xb8ac98), chance(stone.id, 3));
    color *= (0.72F + 0.26F * chance(stone.id, 4)) * (0.78F + 0.44F * rough) * (1 - 0.45F * crack);
    color = glm::mix(rgb(0x3c3833), color, ramp(-0.6F, 1.6F, edge));
    color =
        glm::mix(color, rgb(0x5c7440), 0.7F * ramp(0.55F, 0.75F, damp) * ramp(7, 0, edge + 5 * rough - 3));
    const float face = 2.6F + 0.1F * glm::dot(tilt, stone.point - stone.size / 2.0F) + 2.6F * rough - crack;
    return Texel{color, face * ramp(-1, 4.5F, edge)};
  });
  return made;
}

const Swatch& rock() {
  static const Swatch made = bake({512, 512}, [](glm::vec2 point) {
    const float ridge = std::abs(grain(point, 32, 11) - 0.5F);
    return Texel{rgb(0x5a5654) * (0.6F + 0.5F * ramp(0, 0.2F, ridge)), 14 * ridge};
  });
  return made;
}

const Swatch& planks() {
  static const Swatch made = bake({512, 256}, [](glm::vec2 point) {
    const Stone board = stone_at(point, 16, 4);
    Texel texel = boards(point, 16, rgb(0xb88c5e) * (0.85F + 0.2F * chance(board.id)));
    texel.color *= 0.55F + 0.45F * ramp(0, 1.5F, board.point.x);
    return texel;
  });
  return made;
}

const Swatch& marble() {
  static const Swatch made = bake({512, 512}, [](glm::vec2 point) {
    const glm::ivec2 tile(point / 64.0F);
    const float edge = inset(glm::mod(point, 64.0F), {64, 64}, 2);
    const float vein = ramp(0.05F, 0, std::abs(grain(point, 64, tile.x + 8 * tile.y) - 0.5F));
    const Color color = (tile.x + tile.y) % 2 == 0 ? rgb(0xd0d0cc) : rgb(0x9ca6b2);
    return Texel{color * (1 - 0.1F * vein) * (0.6F + 0.4F * ramp(0, 1.6F, edge)), ramp(0, 2.5F, edge)};
  });
  return made;
}

const Swatch& block() {
  static const Swatch made = bake({48, 32}, [](glm::vec2 point) {
    return dressed_stone(point, inset(point, {48, 32}, 5) - 1.5F * noise(point, 8), rgb(0xc4beb4));
  });
  return made;
}

const Swatch& brazier() {
  static const Swatch made = bake({48, 48}, [](glm::vec2 point) {
    const float radius = glm::length(point - 24.0F);
    Texel texel = iron(point, 4 * streak(radius - 19, 5));
    texel.color *= 0.55F;
    texel.alpha = ramp(24, 23, radius);
    if (radius < 16) {
      const float heat = ramp(0.3F, 0.75F, noise(point, 4, 5)) * ramp(19, 4, radius);
      texel = {glm::mix(rgb(0x241410), rgb(0xff7020), heat), 0, 1, rgb(0xc04008) * heat};
    }
    return texel;
  });
  return made;
}

const Swatch& pebble() {
  static const Swatch made = bake({20, 20}, [](glm::vec2 point) {
    return dressed_stone(point, 10 - glm::length(point - 10.0F) - 4 * noise(point, 8, 3), rgb(0xb0aaa0));
  });
  return made;
}

const Swatch& crystal() {
  static const Swatch made = bake({64, 24}, [](glm::vec2 point) {
    const float side = std::abs(point.y - 12);
    const float edge =
        glm::min(glm::min(11 - side, 5 + point.x * 0.2F - side), (63 - point.x) * 0.55F - side);
    const float facet = (edge > 5 ? 1 : point.y < 12 ? 0.75F : 0.45F) * (0.45F + point.x / 110);
    return Texel{rgb(0xb8f0ff) * facet, glm::min(edge, 5.0F), ramp(0, 1, edge), rgb(0x2888c0) * facet};
  });
  return made;
}

const Swatch& carpet() {
  static const Swatch made = bake({384, 96}, [](glm::vec2 point) {
    const float edge = inset(point, {384, 96});
    const glm::vec2 cell = glm::abs(glm::mod(point + glm::vec2(0, 24), 48.0F) - 24.0F);
    const float diamonds = std::abs(point.y - 48) < 24 && edge > 20
                               ? streak(cell.x + cell.y - 19, 2.5F) + streak(cell.x + cell.y, 10)
                               : 0;
    const float gold = glm::min(streak(edge - 8, 4) + streak(edge - 15, 1.5F) + 0.7F * diamonds, 1.0F);
    const float wear = grain(point, 32, 6);
    const Color color = glm::mix(rgb(0x70202c), rgb(0xc89c50), gold);
    return Texel{color * (0.65F + 0.4F * wear + 0.16F * chance(int(point.x), int(point.y))), 3 * wear,
                 ramp(0, 1.5F, edge - 2.5F * noise(point, 4))};
  });
  return made;
}

const Swatch& runes() {
  static const Swatch made = bake({256, 256}, [](glm::vec2 point) {
    const glm::vec2 offset = point - 128.0F;
    const float radius = glm::length(offset);
    float ink = streak(radius - 122, 3) + streak(radius - 96, 2) + streak(radius - 30, 2);
    // A seven-pointed star is seven chords.
    for (int chord = 0; chord < 7 && radius < 96; ++chord) {
      const float angle = full_turn * float(chord) / 7;
      ink += streak(glm::dot(offset, {std::cos(angle), std::sin(angle)}) - 59.8F, 1.6F);
    }
    // Each letter is a stem with two twigs.
    const float around = bearing(offset) * 28;
    const glm::vec2 letter((glm::fract(around) - 0.5F) * 24, radius - 109);
    if (std::abs(letter.y) < 8 && std::abs(letter.x) < 6) {
      ink += streak(letter.x + 3, 1.6F);
      for (int twig = 0; twig < 2 && letter.x > -3; ++twig) {
        const float slope = 2 * chance(int(around), twig) - 1;
        ink += streak(letter.y - slope * letter.x + 10 * chance(twig, int(around), 1) - 5, 1.6F);
      }
    }
    return Texel{rgb(0xe8c8ff), 0, glm::min(ink, 1.0F), rgb(0x9848e8)};
  });
  return made;
}

const Swatch* stamp_named(const std::string& name) {
  if (name == "pillar" || name == "bar") return &pillar();
  if (name == "crate") return &crate();
  if (name == "barrel") return &barrel();
  if (name == "tomb") return &tomb();
  return nullptr;
}

}  // namespace sightline::app::swatches
