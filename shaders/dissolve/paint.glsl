// The widths of the edge and the glow.
uniform vec4 dissolveWidths;
uniform vec4 dissolveEdgeColor;
uniform vec4 dissolveGlowColor;
uniform vec4 dissolveInsideColor;

// On linear light.
vec3 dissolvePaint(vec3 lit, float time) {
  float amount = dissolveState.x;
  // Back faces that a two-sided material shows anyway change colour over the first moments, not at once.
  float inside = gl_FrontFacing ? 0.0 : dissolveInsideColor.a * max(dissolveState.z, min(20.0 * amount, 1.0));
  vec3 base = mix(lit, dissolveInsideColor.rgb, inside);
  return dissolveColor(base, time, amount, dissolveWidths.x, dissolveWidths.y, dissolveEdgeColor, dissolveGlowColor);
}
