// Glow is added to the sums of the lights. It has no direction, so a normal map does not change it.
in vec3 v_glow;

out vec4 o_sums;

void main() { o_sums = vec4(max(v_glow, 0.0), 0.0); }
