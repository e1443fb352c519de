// Toward the camera's position.
fn alongAxes(offset: vec3f, origin: vec3f) -> vec3f {
  let forward = sightThrough(origin);
  let right = unitOr(cross(vec3f(0.0, 1.0, 0.0), forward), vec3f(1.0, 0.0, 0.0));
  return mat3x3f(right, cross(forward, right), forward) * offset;
}
