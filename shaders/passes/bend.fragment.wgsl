// Each pixel shows the picture at an offset, given as a share of the view.
var textureSampler: texture_2d<f32>;
var textureSamplerSampler: sampler;
var offsets: texture_2d<f32>;
var offsetsSampler: sampler;
varying vUV: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let offset = textureSample(offsets, offsetsSampler, fragmentInputs.vUV).xy;
  fragmentOutputs.color = textureSample(textureSampler, textureSamplerSampler, fragmentInputs.vUV + offset);
}
