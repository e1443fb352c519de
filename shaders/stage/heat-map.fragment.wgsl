// The picture in grey, with each shaded pixel coloured by its count. The legend's colours are a doubling apart.
var textureSampler: texture_2d<f32>;
var textureSamplerSampler: sampler;
var counts: texture_2d<f32>;
var countsSampler: sampler;
uniform legend: array<vec4f, 8>;
varying vUV: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let grey = dot(textureSample(textureSampler, textureSamplerSampler, fragmentInputs.vUV).rgb, vec3f(0.1));
  let count = textureSample(counts, countsSampler, fragmentInputs.vUV).r;
  let level = clamp(log2(max(count, 1.0)), 0.0, 6.999);
  let heat = mix(uniforms.legend[i32(level)], uniforms.legend[i32(level) + 1], fract(level));
  fragmentOutputs.color = select(vec4f(vec3f(grey), 1.0), heat, count > 0.5);
}
