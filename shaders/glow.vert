// One instance for each triangle of glow: a GlowTriangle of src/lighting/glow/placed_glow.hpp, as it is.
layout(location = 0) in vec4 a_first;  // The x and y of the three corners, and then their three colours.
layout(location = 1) in vec4 a_second;
layout(location = 2) in vec4 a_third;
layout(location = 3) in vec4 a_fourth;

out vec3 v_glow;

void main() {
  // The strip's last two corners are the same, so its second triangle is empty.
  gl_Position = canvas_to_clip(corner_of(a_first, a_second.xyxy, gl_VertexID));
  v_glow = gl_VertexID == 0 ? vec3(a_second.zw, a_third.x) : gl_VertexID == 1 ? a_third.yzw : a_fourth.xyz;
}
