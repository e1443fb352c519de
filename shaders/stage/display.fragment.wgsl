var textureSampler: texture_2d<f32>;
var textureSamplerSampler: sampler;
#ifdef GRADED
var sceneColor: texture_2d<f32>;
var sceneColorSampler: sampler;
// The strength of bloom, the exposure as a factor, and whether to map tones.
uniform grading: vec3f;
#endif
varying vUV: vec2f;

// Leaves colours below the shoulder alone, and takes brighter ones smoothly toward white.
fn toneMap(color: vec3f) -> vec3f {
  let peak = max(max(color.r, color.g), max(color.b, 0.8));
  let shown = 1.0 - 0.04 / (peak - 0.6);
  return mix(vec3f(shown), color * shown / peak, 1.0 / (1.0 + 0.15 * (peak - shown)));
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  var color = textureSample(textureSampler, textureSamplerSampler, fragmentInputs.vUV).rgb;
  var dither = 0.0;
#ifdef GRADED
  // Less than one level of noise, which breaks up the bands in dark gradients.
  dither = (fract(dot(fragmentInputs.position.xy, vec2f(0.7548777, 0.5698403))) - 0.5) / 256.0;
  let scene = textureSample(sceneColor, sceneColorSampler, fragmentInputs.vUV).rgb;
  color = (min(scene, vec3f(6e4)) + color * uniforms.grading.x) * uniforms.grading.y;
  color = select(color, toneMap(color), uniforms.grading.z > 0.0);
#endif
  fragmentOutputs.color = vec4f(linearToSrgb(saturate(color)) + dither, 1.0);
}
