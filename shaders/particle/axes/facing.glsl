// Toward the camera's position.
vec3 alongAxes(vec3 offset, vec3 origin) {
  vec3 forward = sightThrough(origin);
  vec3 right = unitOr(cross(vec3(0.0, 1.0, 0.0), forward), vec3(1.0, 0.0, 0.0));
  return mat3(right, cross(forward, right), forward) * offset;
}
