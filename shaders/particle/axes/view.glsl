// The camera's own axes.
vec3 alongAxes(vec3 offset, vec3 origin) {
  return offset;
}
