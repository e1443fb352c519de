var sprite: texture_2d<f32>;
var spriteSampler: sampler;
uniform intensity: f32;

varying texturePoint: vec2f;
varying particleColor: vec4f;

// The result is premultiplied, so one blend state serves both modes: light that is only added covers nothing.
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
#ifdef SHEET
  let texel = sampleTile(sprite, spriteSampler, fragmentInputs.sheetTile.xy, fragmentInputs.texturePoint);
#else
  let texel = textureSample(sprite, spriteSampler, fragmentInputs.texturePoint);
#endif
  let color = texel * fragmentInputs.particleColor;
  var light = color.rgb * uniforms.intensity;
#ifdef GAMMA_TARGET
  light = linearToSrgb(light);
#endif
#ifdef ADDITIVE
  fragmentOutputs.color = vec4f(light * color.a, 0.0);
#else
  fragmentOutputs.color = vec4f(light * color.a, color.a);
#endif
}
