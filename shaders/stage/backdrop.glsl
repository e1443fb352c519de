// One colour, or a checker of two that is fixed to the screen.
vec3 backdrop(vec3 first, vec3 second) {
  vec2 cell = floor(gl_FragCoord.xy / 16.0);
  return mix(first, second, mod(cell.x + cell.y, 2.0));
}
