// A quad that only rolls.
attribute centerAndRoll: vec4f;
attribute size: vec2f;

fn particleCenter() -> vec3f {
  return vertexInputs.centerAndRoll.xyz;
}

fn particleSize() -> vec3f {
  return vertexInputs.size.xyx;
}

// A positive roll is clockwise.
fn turned(point: vec3f) -> vec3f {
  let roll = radians(vertexInputs.centerAndRoll.w % 360.0);
  return vec3f(point.xy * cos(roll) + vec2f(point.y, -point.x) * sin(roll), point.z);
}
