// The camera's own axes.
fn alongAxes(offset: vec3f, origin: vec3f) -> vec3f {
  return offset;
}
