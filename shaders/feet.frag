// The row of the screen that each pixel stands on, as a FootTexel of src/gl/upright_patches.hpp.
uniform sampler2D u_height;
uniform vec4 u_pixels_per_unit;  // In x, for a red of 1.

out vec4 o_foot;

void main() {
  float height = textureLod(u_height, screen_to_surface(gl_FragCoord.xy), 0.0).r * u_pixels_per_unit.x;
  // Rounding is always to the front, so that the front of a wall never stands inside the wall.
  int foot = height > 0.0 ? int(ceil(2.0 * (gl_FragCoord.y + min(height, 1e6)) + 0.25)) : 0;
  o_foot = vec4(foot & 255, (foot >> 8) & 255, foot >> 16, 255) / 255.0;
}
