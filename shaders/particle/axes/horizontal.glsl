// Flat on the ground, with its top toward +Z.
vec3 alongAxes(vec3 offset, vec3 origin) {
  return fromWorld(vec3(offset.x, -offset.z, offset.y));
}
