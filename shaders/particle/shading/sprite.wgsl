var sprite: texture_2d<f32>;
var spriteSampler: sampler;
#ifdef TILED
uniform tilingAndOffset: vec4f;
#endif

// Colour, and the alpha that goes with it. Images are filtered with their colour weighted by alpha, so that what
// transparent texels hold never shows.
fn spriteTexel() -> vec4f {
  var point = fragmentInputs.texturePoint;
#ifdef TILED
  point = point * uniforms.tilingAndOffset.xy + uniforms.tilingAndOffset.zw;
#endif
#ifdef SHEET
  var texel = sampleSheet(sprite, spriteSampler, point);
#else
  var texel = textureSample(sprite, spriteSampler, point);
#endif
#ifdef ALPHA_FROM_BRIGHTNESS
  texel.a = max(texel.r, max(texel.g, texel.b));
#endif
#ifdef WEIGHTED_TEXELS
  texel = vec4f(min(texel.rgb / max(texel.a, 1e-6), vec3f(1.0)), texel.a);
#endif
#if defined(ALPHA_FROM_BRIGHTNESS) && defined(GAMMA_TARGET)
  texel.a = linearToSrgb(texel.aaa).x;
#endif
  return texel;
}
