// One instance for each cell of an UprightMesh. See src/gl/passes/light_uprights.cpp.
layout(location = 0) in vec4 a_box;  // On the screen.
// For each corner, its light with the foot row in w, and the way to the light in the normal map's axes.
layout(location = 1) in vec4 a_light_0;
layout(location = 2) in vec4 a_toward_0;
layout(location = 3) in vec4 a_light_1;
layout(location = 4) in vec4 a_toward_1;
layout(location = 5) in vec4 a_light_2;
layout(location = 6) in vec4 a_toward_2;
layout(location = 7) in vec4 a_light_3;
layout(location = 8) in vec4 a_toward_3;

out vec3 v_light;
out vec3 v_toward;
flat out int v_foot;

void main() {
  gl_Position = vec4(corner_of(a_box.xyzy, a_box.xwzw, gl_VertexID) / u_sizes.zw * 2.0 - 1.0, 0.0, 1.0);
  v_light = mat4(a_light_0, a_light_1, a_light_2, a_light_3)[gl_VertexID].rgb;
  v_toward = mat4(a_toward_0, a_toward_1, a_toward_2, a_toward_3)[gl_VertexID].xyz;
  v_foot = int(a_light_0.w);
}
