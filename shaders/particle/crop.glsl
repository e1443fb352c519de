#ifdef CROPPED
// Two entries a frame: how far it reaches right, up, left and down, and along the diagonal after each of those.
#ifdef SHEET
uniform vec4 outlines[128];
#else
uniform vec4 outlines[2];
#endif
// A frame in texels, and the target in pixels.
uniform vec4 cropSizes;
uniform float filterReach;

vec4 outlineEntry(vec2 tile, int entry) {
#ifdef SHEET
  return outlines[int(tile.y * sheetTiles.x + tile.x) % 64 * 2 + entry];
#else
  return outlines[entry];
#endif
}

vec4 shownEntry(vec2 tile, int entry) {
#ifdef SHEET_BLEND
  return max(outlineEntry(tile, entry), outlineEntry(tileAfter(tile), entry));
#else
  return outlineEntry(tile, entry);
#endif
}

// How far filtering can spread a texel, as a share of the quad. It goes by the most texels that one pixel may cover,
// which is at the quad's far end, and more if it is seen at a slant.
vec2 filterSpread(vec3 center, vec3 across, vec3 up) {
  vec2 sides = vec2(length(across), length(up));
  float perspective = abs(projection[2][3]);
  float farthest = abs((projection * vec4(center, 1.0)).w) + 0.5 * perspective * (abs(across.z) + abs(up.z));
  vec2 pixel = 2.0 * farthest / abs(vec2(projection[0][0], projection[1][1]) * cropSizes.zw);
  vec3 facing = cross(across, up);
  float nearness = 1.0 + 0.5 * perspective * length(sides) / max(length(center), 1e-6);
  float slant = 1.0 + nearness * length(facing.xy) / max(abs(dot(facing, sightThrough(center))), 1e-12);
  vec2 density = cropSizes.xy / max(sides, 1e-9);
  float texels = max(pixel.x, pixel.y) * slant * max(density.x, density.y);
  return min(filterReach * max(texels, 0.5) / cropSizes.xy, 1.0);
}

// Moves a corner of the quad to one end of the cut across it: by its Z, the first or the second, anticlockwise.
vec3 croppedCorner(vec3 corner, vec2 tile, vec3 center, vec3 across, vec3 up) {
  vec2 spread = filterSpread(center, across, up);
  bool isUp = corner.y > 0.0;
  bool isRight = corner.x > 0.0;
  vec4 sides = shownEntry(tile, 0);
  vec4 diagonals = shownEntry(tile, 1);
  vec2 reach = min(vec2(isRight ? sides.x : sides.z, isUp ? sides.y : sides.w) + spread, 0.5);
  float diagonal = isUp ? (isRight ? diagonals.x : diagonals.y) : (isRight ? diagonals.w : diagonals.z);
  float empty = reach.x + reach.y - diagonal - spread.x - spread.y;
  // A cut of a few pixels would leave a sliver, whose rounded corners could choose the wrong mip level.
  float cut = empty > max(spread.x, spread.y) ? empty : 0.0;
  bool isOnUpright = (isRight == isUp) == (corner.z == 0.0);
  return vec3((reach - (isOnUpright ? vec2(0.0, cut) : vec2(cut, 0.0))) * sign(corner.xy), 0.0);
}
#endif
