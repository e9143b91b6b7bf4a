// Lights, and the settings that hold for a whole scene.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "sightline/light_texture.hpp"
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

inline constexpr std::size_t ramp_stop_limit = 8;

/// One stop of a lamp's `ramp`.
struct RampStop {
  float t = 0;           ///< The distance over the range, 0 to 1.
  Color color{1, 1, 1};  ///< Multiplies the lamp's. Each channel 0 to `brightness_limit`.

  friend bool operator==(const RampStop&, const RampStop&) = default;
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
  float height = 0;                 ///< Above the ground. 0 stands for a quarter of `range`.
  std::uint32_t mask = all_layers;  ///< Only shapes on these layers cast its shadows.
  ShapeSet ignore{};                ///< These cast none: the lamp's carrier.
  /// Multiplies the light: a square of twice the range, centred on it. The picture's right is `direction`,
  /// and its down is a quarter turn on from that, toward +y.
  LightTexture texture{};
  /// If it has stops, at most 8, they take the place of `falloff`. Their `t` never falls. It is linear
  /// between them, and level before the first and after the last. Two at one `t` make a step.
  std::vector<RampStop> ramp{};
  /// It lights only what shares a bit with this. The light map, glow and air are bit 1.
  std::uint32_t receivers = all_layers;

  friend bool operator==(const Light&, const Light&) = default;
};

/// A light from far away, with no falloff. Shapes off screen cast into the view.
struct SunLight {
  float direction = 0;  ///< The way that its light travels in the plane, in radians from +x toward +y.
  float elevation = 0;  ///< Above the floor, from 0 to a quarter turn. 0 suits a side view.
  Color color{1, 1, 1};
  float intensity = 1;
  /// From 0, for hard shadows, to an eighth of a turn. The sun is the limit of a distant lamp whose level
  /// disc has a radius of `tan(source_angle)` times its distance.
  float source_angle = 0;
  std::uint32_t mask = all_layers;       ///< As in Light.
  ShapeSet ignore{};                     ///< As in Light.
  std::uint32_t receivers = all_layers;  ///< As in Light.

  friend bool operator==(const SunLight&, const SunLight&) = default;
};

/// A place with an ambient, a darkness or a haze of its own, such as a room under a roof. Each that it has
/// replaces the one outside.
struct AmbientZone {
  std::vector<glm::vec2> points{};  ///< Its outline: three points or more, filled by the even-odd rule.
  Color ambient{0, 0, 0};           ///< Replaces the scene's, and that of earlier zones.
  float fade = 0;                   ///< It blends in linearly over this distance inside its edge. 0 or more.
  bool has_ambient = true;          ///< If not, it leaves the ambient as it is outside.
  /// Multiplies lamps, suns, glow and air, and casts no shadow. Black is magical darkness.
  std::optional<Color> light{};
  std::optional<Color> haze{};
  float bottom = 0;              ///< It holds from this height, 0 to `coordinate_limit`,
  float top = unlimited_height;  ///< up to but not including this one, which is `bottom` or more.

  friend bool operator==(const AmbientZone&, const AmbientZone&) = default;
};

/// What glow sees in a direction that meets no wall.
struct SkyLight {
  Color color{1, 1, 1};
  float direction = 0;     ///< The way that the middle of its light travels, in radians from +x toward +y.
  float cone = full_turn;  ///< The full opening about `direction`, in radians, 0 or more.

  friend bool operator==(const SkyLight&, const SkyLight&) = default;
};

/// How closely glow and air follow their definitions.
enum class GlowQuality : std::uint8_t { low, medium, high };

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
  /// Scales all three channels alike, so that a warm lamp's core stays warm. A greatest channel `m` of up to
  /// 0.6 is left as it is, and any more becomes `1 - 0.16 / (m - 0.2)`.
  keep_hue,
};

/// How lamps and suns that overlap come together. Ambient and glow are always added.
enum class LightBlend : std::uint8_t {
  add,
  brightest,  ///< Each channel takes the greatest. Bounce is still fed by the sum.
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
  float bounce = 0;                  ///< 0 to 0.95: the part of the light on a wall that it gives off again.
  std::optional<SkyLight> sky{};
  /// Above 0. A wall at distance d counts toward glow by `(1 - (d / glow_range)²)²`, which bounds the work.
  float glow_range = unlimited_range;
  GlowQuality glow_quality = GlowQuality::medium;

  /// The height that the light map shows: a storey, a bridge or a roof. 0 to `coordinate_limit`. It changes
  /// no other height, as those all count from the ground.
  float floor = 0;
  LightBlend blend = LightBlend::add;
  Color haze{0, 0, 0};    ///< The part of lamps' and suns' light that the air sends to the eye.
  float haze_height = 0;  ///< How far above the floor the air counts, 0 to `coordinate_limit`.

  friend bool operator==(const LightingSettings&, const LightingSettings&) = default;
};

/// The checks that drawing makes. The message starts with the name of the field at fault.
Result<void> validate(const Light& light);
Result<void> validate(const LightingSettings& settings);
Result<void> validate(const SunLight& sun);
Result<void> validate(const AmbientZone& zone);

}  // namespace sightline
