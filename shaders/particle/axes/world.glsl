// The world's axes.
vec3 alongAxes(vec3 offset, vec3 origin) {
  return fromWorld(offset);
}
