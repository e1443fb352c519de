// The widths of the edge and the glow.
uniform dissolveWidths: vec4f;
uniform dissolveEdgeColor: vec4f;
uniform dissolveGlowColor: vec4f;
uniform dissolveInsideColor: vec4f;

// On linear light.
fn dissolvePaint(lit: vec3f, time: f32) -> vec3f {
  let amount = uniforms.dissolveState.x;
  let widths = uniforms.dissolveWidths;
  // Back faces that a two-sided material shows anyway change colour over the first moments, not at once.
  let inside = uniforms.dissolveInsideColor.a * max(uniforms.dissolveState.z, min(20.0 * amount, 1.0));
  let base = mix(lit, uniforms.dissolveInsideColor.rgb, select(inside, 0.0, fragmentInputs.frontFacing));
  return dissolveColor(base, time, amount, widths.x, widths.y, uniforms.dissolveEdgeColor, uniforms.dissolveGlowColor);
}
