// Lights, and the settings that hold for a whole scene.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "sightline/query.hpp"
#include "sightline/result.hpp"
#include "sightline/shape.hpp"

namespace sightline {

/// Red, green and blue, each its hex value over 255. No gamma is applied anywhere.
using Color = glm::vec3;

/// `rgb(0xffcc88)`.
constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<float>(hex >> 16 & 0xff) / 255, static_cast<float>(hex >> 8 & 0xff) / 255,
          static_cast<float>(hex & 0xff) / 255};
}

/// The most that a colour channel or an intensity may be.
inline constexpr float brightness_limit = 65536.0F;

/// How a light fades, with `t` the distance from its centre over its range.
enum class Falloff : std::uint8_t {
  smooth,          ///< `(1 - t²)²`
  linear,          ///< `1 - t`
  inverse_square,  ///< `(1 - t²)² / (1 + 25 t²)`: a hot core and a long tail.
  none,            ///< 1 all the way to the range.
};

/// A point or spot light. It lights the polygon of the VisibilityQuery with the same fields and its eye at
/// `position`. Lengths are in world units.
struct Light {
  glm::vec2 position{0, 0};
  float range = 0;          ///< 0 to `unlimited_range`. Set it: at 0 the light is off.
  Color color{1, 1, 1};     ///< Each channel 0 to `brightness_limit`.
  float intensity = 1;      ///< 0 to `brightness_limit`.
  float source_radius = 0;  ///< Of the lamp's disc, 0 or more. 0 casts hard shadows.
  float direction = 0;      ///< The middle of the cone, in radians from +x toward +y.
  float cone = full_turn;   ///< The full opening in radians, 0 or more. A full turn or more is no cone.
  float cone_softness = 0;  ///< 0 to 1: the part of the way from the cone's edges to its middle that fades.
  Falloff falloff = Falloff::smooth;
  float height = 0;                 ///< Above the floor, for normal maps. 0 stands for a quarter of `range`.
  std::uint32_t mask = all_layers;  ///< Only shapes on these layers cast its shadows.
  ShapeSet ignore{};                ///< These cast none: the lamp's carrier.

  friend bool operator==(const Light&, const Light&) = default;
};

/// How closely soft shadows follow their definition.
enum class ShadowQuality : std::uint8_t {
  hard,  ///< `source_radius` is taken as 0.
  low,
  medium,
  high,
};

enum class TexelFilter : std::uint8_t { nearest, linear };

/// What becomes of a lit colour `c` that may be brighter than the screen's white.
enum class ToneMapping : std::uint8_t {
  none,      ///< It is clipped.
  reinhard,  ///< `c / (1 + c)`
  filmic,    ///< An S-curve with more contrast.
};

/// With the defaults, the light map is just the sum of the ambient and the lights.
struct LightingSettings {
  Color ambient{0, 0, 0};  ///< Each channel 0 to `brightness_limit`, as for every colour here.
  ShadowQuality shadow_quality = ShadowQuality::medium;
  /// How far light and sight fade into the solids that they strike, in world units. 0 is not at all.
  float wall_depth = 0;
  /// Pixel art: the side of a light map texel in world units, on a grid through the world's origin.
  /// With 0, or whenever a texel would be smaller than a pixel, each pixel is lit by itself.
  float texel_size = 0;
  TexelFilter texel_filter = TexelFilter::nearest;
  bool dither = false;     ///< Hides bands in dark gradients under a fine pattern.
  bool overbright = true;  ///< Whether light above 1 brightens the scene past its own colours.
  ToneMapping tone_mapping = ToneMapping::none;
  float exposure = 1;  ///< Scales lit colours before tone mapping, if that is on. 0 to `brightness_limit`.
  Color remembered = rgb(0x404040);  ///< With viewers: stands in for the light where explored but not seen.
  Color unexplored{0, 0, 0};         ///< With viewers: stands in for the light everywhere else out of sight.

  friend bool operator==(const LightingSettings&, const LightingSettings&) = default;
};

/// The checks that drawing makes. The message starts with the name of the field at fault.
Result<void> validate(const Light& light);
Result<void> validate(const LightingSettings& settings);

}  // namespace sightline
