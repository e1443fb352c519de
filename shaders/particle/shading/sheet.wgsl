#ifdef SHEET
// The last mip level whose texels end where tiles do, and the last one to use.
uniform sheetLevels: vec2f;

// Keeps far enough inside the tile that no mip level reaches its neighbours.
fn sampleSheet(sheet: texture_2d<f32>, filtering: sampler, point: vec2f) -> vec4f {
  let texels = vec2f(textureDimensions(sheet)) / uniforms.sheetTiles;
  let footprint = max(length(dpdx(point) * texels), length(dpdy(point) * texels));
  let level = min(log2(max(footprint, 1.0)), uniforms.sheetLevels.y);
  let margin = min(exp2(ceil(level)) * select(0.5, 2.0, level > uniforms.sheetLevels.x) / texels, vec2f(0.5));
#ifdef TILED
  let within = clamp(fract(point), margin, 1.0 - margin);
#else
  let within = clamp(point, margin, 1.0 - margin);
#endif
  let tile = round(fragmentInputs.sheetTile.xy);
  var texel = textureSampleLevel(sheet, filtering, (tile + within) / uniforms.sheetTiles, level);
#ifdef SHEET_BLEND
  let next = textureSampleLevel(sheet, filtering, (tileAfter(tile) + within) / uniforms.sheetTiles, level);
  texel = mix(texel, next, fragmentInputs.sheetTile.z);
#endif
  return texel;
}
#endif
