// A small texel takes the depth at its centre. Across a silhouette, texels take the nearest and the farthest by turns,
// so that every full-size pixel finds a neighbour on its own side.
uniform vec2 smallSize;
varying vec2 screenPoint;

void main() {
  vec2 size = fullSize();
  vec2 texel = floor(screenPoint * smallSize);
  vec2 footprint = size / smallSize;
  vec2 taps = min(ceil(footprint), 8.0);
  vec2 stored = vec2(1.0, 0.0);
  for (float y = 0.5; y < taps.y; y += 1.0) {
    for (float x = 0.5; x < taps.x; x += 1.0) {
      float depth = storedDepth((texel + vec2(x, y) / taps) * footprint);
      stored = vec2(min(stored.x, depth), max(stored.y, depth));
    }
  }
  // A reversed depth buffer stores the nearest as the greatest.
  vec2 ends = vec2(inMetres(stored.x), inMetres(stored.y));
  float nearest = min(ends.x, ends.y);
  float farthest = max(ends.x, ends.y);
  float extreme = mod(texel.x + texel.y, 2.0) > 0.5 ? farthest : nearest;
  float center = inMetres(storedDepth(screenPoint * size));
  gl_FragColor = vec4(farthest > nearest * 1.1 ? extreme : center, 0.0, 0.0, 1.0);
}
