uniform background: vec3f;
uniform reach: f32;
varying place: vec2f;

// Lines one pixel wide, which fade out before they crowd together.
fn grid(spacing: f32, pixel: vec2f) -> f32 {
  let away = abs(fract(fragmentInputs.place / spacing + 0.5) - 0.5) * spacing / pixel;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.05, 0.35, max(pixel.x, pixel.y) / spacing));
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let pixel = fwidth(fragmentInputs.place);
  let axes = 1.0 - min(abs(fragmentInputs.place) / pixel, vec2f(1.0));
  var color = vec3f(0.014, 0.016, 0.021) * (1.0 + 0.9 * grid(1.0, pixel) + 1.2 * grid(10.0, pixel));
  color += axes.y * vec3f(0.05, 0.004, 0.004) + axes.x * vec3f(0.002, 0.014, 0.06);
  let haze = smoothstep(0.0, uniforms.reach, length(fragmentInputs.place));
  fragmentOutputs.color = vec4f(mix(color, uniforms.background, haze), 1.0);
}
