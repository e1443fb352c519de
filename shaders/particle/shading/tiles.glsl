#ifdef SHEET
uniform vec2 sheetTiles;
#endif

#ifdef SHEET_BLEND
// Whether the animation runs through every row, and whether its last frame leads to its first.
uniform vec2 sheetRun;

vec2 tileAfter(vec2 tile) {
  if (tile.x + 1.0 < sheetTiles.x) return tile + vec2(1.0, 0.0);
  bool isWhole = sheetRun.x > 0.0;
  if (isWhole && tile.y > 0.0) return vec2(0.0, tile.y - 1.0);
  return sheetRun.y > 0.0 ? vec2(0.0, isWhole ? sheetTiles.y - 1.0 : tile.y) : tile;
}
#endif
