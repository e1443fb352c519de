// X trails behind the particle, and Y lies across the line of sight.
attribute vec3 heading;

vec3 alongAxes(vec3 offset, vec3 origin) {
  vec3 back = -fromWorld(heading);
  vec3 across = unitOr(cross(sightThrough(origin), back), vec3(0.0, 1.0, 0.0));
  return mat3(back, across, cross(back, across)) * offset;
}
