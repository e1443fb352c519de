// Flat on the ground, with its top toward +Z.
fn alongAxes(offset: vec3f, origin: vec3f) -> vec3f {
  return fromWorld(vec3f(offset.x, -offset.z, offset.y));
}
