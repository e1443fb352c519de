// A quad or a mesh, turned any way by a quaternion.
attribute vec3 center;
attribute vec3 size;
attribute vec4 turn;

vec3 particleCenter() {
  return center;
}

vec3 particleSize() {
  return size;
}

vec3 turned(vec3 point) {
  return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point);
}
