// A quad or a mesh, turned any way by a quaternion.
attribute center: vec3f;
attribute size: vec3f;
attribute turn: vec4f;

fn particleCenter() -> vec3f {
  return vertexInputs.center;
}

fn particleSize() -> vec3f {
  return vertexInputs.size;
}

fn turned(point: vec3f) -> vec3f {
  let turn = vertexInputs.turn;
  return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}
