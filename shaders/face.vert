// One instance for each piece of a wall face. src/gl/passes/light_faces.cpp writes the attributes.
layout(location = 0) in vec4 a_box;
layout(location = 1) in vec4 a_sides_x;
layout(location = 2) in vec4 a_sides_y;
layout(location = 3) in vec4 a_sides_at_origin;
layout(location = 4) in vec4 a_inward;
layout(location = 5) in vec4 a_along;
layout(location = 6) in vec4 a_feet;
layout(location = 7) in vec4 a_run;

flat out vec2 v_origin;
flat out mat3x4 v_sides;
flat out vec4 v_inward;
flat out vec4 v_along;
flat out vec4 v_feet;
flat out vec4 v_run;

void main() {
  gl_Position = canvas_to_clip(corner_of(a_box.xyzy, a_box.xwzw, gl_VertexID));
  v_origin = a_box.xy;
  v_sides = mat3x4(a_sides_x, a_sides_y, a_sides_at_origin);
  v_inward = a_inward;
  v_along = a_along;
  v_feet = a_feet;
  v_run = a_run;
}
