#ifdef SHEET
// The last mip level whose texels end where tiles do, and the last one to use.
uniform vec2 sheetLevels;

// Keeps far enough inside the tile that no mip level reaches its neighbours.
vec4 sampleSheet(sampler2D sheet, vec2 point) {
  vec2 texels = vec2(textureSize(sheet, 0)) / sheetTiles;
  float footprint = max(length(dFdx(point) * texels), length(dFdy(point) * texels));
  float level = min(log2(max(footprint, 1.0)), sheetLevels.y);
  vec2 margin = min(exp2(ceil(level)) * (level > sheetLevels.x ? 2.0 : 0.5) / texels, 0.5);
#ifdef TILED
  vec2 within = clamp(fract(point), margin, 1.0 - margin);
#else
  vec2 within = clamp(point, margin, 1.0 - margin);
#endif
  vec2 tile = round(sheetTile.xy);
  vec4 texel = textureLod(sheet, (tile + within) / sheetTiles, level);
#ifdef SHEET_BLEND
  texel = mix(texel, textureLod(sheet, (tileAfter(tile) + within) / sheetTiles, level), sheetTile.z);
#endif
  return texel;
}
#endif
