var sprite: texture_2d<f32>;
var spriteSampler: sampler;

fn spriteTexel() -> vec4f {
#ifdef SHEET
  return sampleTile(sprite, spriteSampler, fragmentInputs.sheetTile.xy, fragmentInputs.texturePoint);
#else
  return textureSample(sprite, spriteSampler, fragmentInputs.texturePoint);
#endif
}
