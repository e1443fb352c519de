// A quad that only rolls.
attribute vec4 centerAndRoll;
attribute vec2 size;

vec3 particleCenter() {
  return centerAndRoll.xyz;
}

vec3 particleSize() {
  return size.xyx;
}

// A positive roll is clockwise.
vec3 turned(vec3 point) {
  float roll = radians(mod(centerAndRoll.w, 360.0));
  return vec3(point.xy * cos(roll) + vec2(point.y, -point.x) * sin(roll), point.z);
}
