// The light on those pixels of a cell that belong to its sprite, with an alpha of 1.
in vec3 v_light;
in vec3 v_toward;
flat in int v_foot;

uniform sampler2D u_feet;

out vec4 o_light;

void main() {
  ivec3 bytes = ivec3(texelFetch(u_feet, ivec2(gl_FragCoord.xy), 0).rgb * 255.0 + 0.5);
  if (bytes.r + (bytes.g << 8) + (bytes.b << 16) != v_foot) discard;
  o_light = vec4(v_light, 1.0);
  if (!u_has_normals) return;
  // What faces the camera keeps its light. The rest gains or loses by how it turns toward the light.
  vec3 normal = normal_at(gl_FragCoord.xy);
  if (normal.z > 0.0) o_light.rgb *= max(1.0 + dot(normalize(normal) - vec3(0.0, 0.0, 1.0), v_toward), 0.0);
}
