// Upright, and turned about the world's Y toward the camera's plane.
fn alongAxes(offset: vec3f, origin: vec3f) -> vec3f {
  let up = fromWorld(vec3f(0.0, 1.0, 0.0));
  let right = unitOr(cross(up, vec3f(0.0, 0.0, 1.0)), vec3f(1.0, 0.0, 0.0));
  return mat3x3f(right, up, cross(right, up)) * offset;
}
