// One instance for each piece of a wall face. src/gl/passes/light_faces.cpp writes the attributes.
layout(location = 0) in vec4 a_first_corners;
layout(location = 1) in vec4 a_last_corners;
layout(location = 2) in vec4 a_sides_x;
layout(location = 3) in vec4 a_sides_y;
layout(location = 4) in vec4 a_sides_at_origin;
layout(location = 5) in vec4 a_along;
layout(location = 6) in vec4 a_inward;
layout(location = 7) in vec4 a_read;
layout(location = 8) in vec4 a_read_range;

flat out mat3x4 v_sides;
flat out vec4 v_along;
flat out vec4 v_inward;
flat out vec4 v_read;
flat out vec4 v_read_range;

void main() {
  gl_Position = canvas_to_clip(corner_of(a_first_corners, a_last_corners, gl_VertexID));
  v_sides = mat3x4(a_sides_x, a_sides_y, a_sides_at_origin);
  v_along = a_along;
  v_inward = a_inward;
  v_read = a_read;
  v_read_range = a_read_range;
}
