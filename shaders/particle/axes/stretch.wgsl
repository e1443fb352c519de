// X trails behind the particle, and Y lies across the line of sight.
attribute heading: vec3f;

fn alongAxes(offset: vec3f, origin: vec3f) -> vec3f {
  let back = -fromWorld(vertexInputs.heading);
  let across = unitOr(cross(sightThrough(origin), back), vec3f(0.0, 1.0, 0.0));
  return mat3x3f(back, across, cross(back, across)) * offset;
}
