// Upright, and turned about the world's Y toward the camera's plane.
vec3 alongAxes(vec3 offset, vec3 origin) {
  vec3 up = fromWorld(vec3(0.0, 1.0, 0.0));
  vec3 right = unitOr(cross(up, vec3(0.0, 0.0, 1.0)), vec3(1.0, 0.0, 0.0));
  return mat3(right, up, cross(right, up)) * offset;
}
