// A small texel takes the depth at its centre. Across a silhouette, texels take the nearest and the farthest by turns,
// so that every full-size pixel finds a neighbour on its own side.
uniform highp sampler2D source;
uniform vec2 smallSize;
varying vec2 screenPoint;

void main() {
  vec2 size = vec2(textureSize(source, 0));
  vec2 texel = floor(screenPoint * smallSize);
  vec2 footprint = size / smallSize;
  vec2 taps = min(ceil(footprint), 8.0);
  float nearest = 1e9;
  float farthest = 0.0;
  for (float y = 0.5; y < taps.y; y += 1.0) {
    for (float x = 0.5; x < taps.x; x += 1.0) {
      float depth = texelFetch(source, ivec2((texel + vec2(x, y) / taps) * footprint), 0).r;
      nearest = min(nearest, depth);
      farthest = max(farthest, depth);
    }
  }
  float extreme = mod(texel.x + texel.y, 2.0) > 0.5 ? farthest : nearest;
  float center = texelFetch(source, ivec2(screenPoint * size), 0).r;
  gl_FragColor = vec4(farthest > nearest * 1.1 ? extreme : center, 0.0, 0.0, 1.0);
}
