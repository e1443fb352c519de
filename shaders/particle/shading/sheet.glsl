#ifdef SHEET
uniform vec2 sheetTiles;
// The last mip level whose texels end where tiles do, and the last one to use.
uniform vec2 sheetLevels;

// Keeps far enough inside the tile that no mip level reaches its neighbours.
vec4 sampleTile(sampler2D sheet, vec2 tile, vec2 point) {
  vec2 texels = vec2(textureSize(sheet, 0)) / sheetTiles;
  float footprint = max(length(dFdx(point) * texels), length(dFdy(point) * texels));
  float level = min(log2(max(footprint, 1.0)), sheetLevels.y);
  vec2 margin = min(exp2(ceil(level)) * (level > sheetLevels.x ? 2.0 : 0.5) / texels, 0.5);
  return textureLod(sheet, (tile + clamp(point, margin, 1.0 - margin)) / sheetTiles, level);
}
#endif
