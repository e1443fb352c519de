#ifdef CROPPED
// Two entries a frame: how far it reaches right, up, left and down, and along the diagonal after each of those.
#ifdef SHEET
uniform outlines: array<vec4f, 128>;
#else
uniform outlines: array<vec4f, 2>;
#endif
// A frame in texels, and the target in pixels.
uniform cropSizes: vec4f;
uniform filterReach: f32;

fn outlineEntry(tile: vec2f, entry: i32) -> vec4f {
#ifdef SHEET
  return uniforms.outlines[i32(tile.y * uniforms.sheetTiles.x + tile.x) % 64 * 2 + entry];
#else
  return uniforms.outlines[entry];
#endif
}

fn shownEntry(tile: vec2f, entry: i32) -> vec4f {
#ifdef SHEET_BLEND
  return max(outlineEntry(tile, entry), outlineEntry(tileAfter(tile), entry));
#else
  return outlineEntry(tile, entry);
#endif
}

// How far filtering can spread a texel, as a share of the quad. It goes by the most texels that one pixel may cover,
// which is at the quad's far end, and more if it is seen at a slant.
fn filterSpread(center: vec3f, across: vec3f, up: vec3f) -> vec2f {
  let sides = vec2f(length(across), length(up));
  let perspective = abs(uniforms.projection[2][3]);
  let farthest = abs((uniforms.projection * vec4f(center, 1.0)).w) + 0.5 * perspective * (abs(across.z) + abs(up.z));
  let pixel = 2.0 * farthest / abs(vec2f(uniforms.projection[0][0], uniforms.projection[1][1]) * uniforms.cropSizes.zw);
  let facing = cross(across, up);
  let nearness = 1.0 + 0.5 * perspective * length(sides) / max(length(center), 1e-6);
  let slant = 1.0 + nearness * length(facing.xy) / max(abs(dot(facing, sightThrough(center))), 1e-12);
  let density = uniforms.cropSizes.xy / max(sides, vec2f(1e-9));
  let texels = max(pixel.x, pixel.y) * slant * max(density.x, density.y);
  return min(uniforms.filterReach * max(texels, 0.5) / uniforms.cropSizes.xy, vec2f(1.0));
}

// Moves a corner of the quad to one end of the cut across it: by its Z, the first or the second, anticlockwise.
fn croppedCorner(corner: vec3f, tile: vec2f, center: vec3f, across: vec3f, up: vec3f) -> vec3f {
  let spread = filterSpread(center, across, up);
  let isUp = corner.y > 0.0;
  let isRight = corner.x > 0.0;
  let sides = shownEntry(tile, 0);
  let diagonals = shownEntry(tile, 1);
  let reach = min(select(sides.zw, sides.xy, vec2<bool>(isRight, isUp)) + spread, vec2f(0.5));
  let diagonal = select(select(diagonals.z, diagonals.w, isRight), select(diagonals.y, diagonals.x, isRight), isUp);
  let empty = reach.x + reach.y - diagonal - spread.x - spread.y;
  // A cut of a few pixels would leave a sliver, whose rounded corners could choose the wrong mip level.
  let cut = select(0.0, empty, empty > max(spread.x, spread.y));
  let isOnUpright = (isRight == isUp) == (corner.z == 0.0);
  return vec3f((reach - select(vec2f(cut, 0.0), vec2f(0.0, cut), isOnUpright)) * sign(corner.xy), 0.0);
}
#endif
