// The whole viewport.
layout(location = 0) in vec4 a_first_corners;
layout(location = 1) in vec4 a_last_corners;

void main() { gl_Position = vec4(corner_of(a_first_corners, a_last_corners, gl_VertexID), 0.0, 1.0); }
