// Everything here is in view space.
uniform mat4 view;
uniform mat4 projection;

vec3 fromWorld(vec3 direction) {
  return (view * vec4(direction, 0.0)).xyz;
}

vec3 unitOr(vec3 direction, vec3 otherwise) {
  return dot(direction, direction) > 1e-12 ? normalize(direction) : otherwise;
}

// The line of sight through a point, on the side of +Z in a scene of either hand.
vec3 sightThrough(vec3 point) {
  return unitOr(point * sign(point.z) * abs(projection[2][3]), vec3(0.0, 0.0, 1.0));
}

float viewWidthAt(vec3 point) {
  return 2.0 * abs((projection * vec4(point, 1.0)).w / projection[0][0]);
}
