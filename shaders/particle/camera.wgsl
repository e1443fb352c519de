// Everything here is in view space.
uniform view: mat4x4f;
uniform projection: mat4x4f;

fn fromWorld(direction: vec3f) -> vec3f {
  return (uniforms.view * vec4f(direction, 0.0)).xyz;
}

fn unitOr(direction: vec3f, otherwise: vec3f) -> vec3f {
  return select(otherwise, normalize(direction), dot(direction, direction) > 1e-12);
}

// The line of sight through a point, on the side of +Z in a scene of either hand.
fn sightThrough(point: vec3f) -> vec3f {
  return unitOr(point * sign(point.z) * abs(uniforms.projection[2][3]), vec3f(0.0, 0.0, 1.0));
}

fn viewWidthAt(point: vec3f) -> f32 {
  return 2.0 * abs((uniforms.projection * vec4f(point, 1.0)).w / uniforms.projection[0][0]);
}
