#include "tables.glsl"
#include "fog.glsl"
#include "zones.glsl"
// The ambient, glow and memory on each raised pixel of the screen. Alpha is 1 more than how well it is seen.
uniform highp usampler2D u_feet;  // As feet.frag writes it.
uniform sampler2D u_sums;
uniform bool u_in_dark;  // Whether night vision takes the place of the ambient and the glow.

out vec4 o_light;

void main() {
  uvec4 words = texelFetch(u_feet, ivec2(gl_FragCoord.xy), 0);
  if (words.z == 0u) discard;
  vec3 foot = uintBitsToFloat(words.xyz);
  vec3 glow = texelFetch(u_sums, within_canvas(ivec2(foot.xy + vec2(0.0, foot.z < 0.0 ? 0.0 : 0.37))), 0).rgb;
  vec2 sight = vec2(words.w & 0xffffu, words.w >> 16) / 65535.0;
  // A foot is only a hair in front of its wall, so a quarter of its pixel counts for all.
  vec4 layers = one_layer(u_view.x + abs(foot.z));
  vec3 light = u_in_dark ? see_in_dark(vec3(0.0), foot.xy, 0.25)
                         : ambient_at(foot.xy, layers) + glow * dimming_at(foot.xy, layers);
  o_light = vec4(hide_unseen(light, sight.x, sight.y), 1.0 + sight.x);
}
