#ifdef SHEET
uniform sheetTiles: vec2f;
#endif

#ifdef SHEET_BLEND
// Whether the animation runs through every row, and whether its last frame leads to its first.
uniform sheetRun: vec2f;

fn tileAfter(tile: vec2f) -> vec2f {
  if (tile.x + 1.0 < uniforms.sheetTiles.x) { return tile + vec2f(1.0, 0.0); }
  let isWhole = uniforms.sheetRun.x > 0.0;
  if (isWhole && tile.y > 0.0) { return vec2f(0.0, tile.y - 1.0); }
  return select(tile, vec2f(0.0, select(tile.y, uniforms.sheetTiles.y - 1.0, isWhole)), uniforms.sheetRun.y > 0.0);
}
#endif
