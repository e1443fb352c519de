var textureSampler: texture_2d<f32>;
var textureSamplerSampler: sampler;
#ifdef ADD_FINER
var finer: texture_2d<f32>;
var finerSampler: sampler;
#endif
uniform reach: vec2f;
varying vUV: vec2f;

fn tap(x: f32, y: f32) -> vec3f {
  var color = textureSample(textureSampler, textureSamplerSampler, fragmentInputs.vUV + vec2f(x, y) * uniforms.reach).rgb;
#ifdef BRIGHT_ONLY
  // Only light above 1 spreads. The cap keeps an overflowed pixel from filling the screen.
  color = min(color, vec3f(256.0));
  let peak = max(color.r, max(color.g, color.b));
  color *= saturate(2.0 * (peak - 1.0));
#endif
  return color;
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  var color = (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * 0.25;
#ifdef ADD_FINER
  color += textureSample(finer, finerSampler, fragmentInputs.vUV).rgb;
#endif
  fragmentOutputs.color = vec4f(color, 1.0);
}
