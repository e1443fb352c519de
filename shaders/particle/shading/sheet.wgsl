#ifdef SHEET
uniform sheetTiles: vec2f;
// The last mip level whose texels end where tiles do, and the last one to use.
uniform sheetLevels: vec2f;

// Keeps far enough inside the tile that no mip level reaches its neighbours.
fn sampleTile(sheet: texture_2d<f32>, filtering: sampler, tile: vec2f, point: vec2f) -> vec4f {
  let texels = vec2f(textureDimensions(sheet)) / uniforms.sheetTiles;
  let footprint = max(length(dpdx(point) * texels), length(dpdy(point) * texels));
  let level = min(log2(max(footprint, 1.0)), uniforms.sheetLevels.y);
  let margin = min(exp2(ceil(level)) * select(0.5, 2.0, level > uniforms.sheetLevels.x) / texels, vec2f(0.5));
  return textureSampleLevel(sheet, filtering, (tile + clamp(point, margin, 1.0 - margin)) / uniforms.sheetTiles, level);
}
#endif
