#include "tables.glsl"
#include "zones.glsl"

// What is blended into the sums after the lights: those that were summed apart, or else the zones' dimming.

uniform bool u_dims;
uniform sampler2D u_lights;
out vec4 o_value;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  o_value = u_dims ? vec4(dimming_at(gl_FragCoord.xy, layers_at(pixel)), 1.0) : texelFetch(u_lights, pixel, 0);
}
