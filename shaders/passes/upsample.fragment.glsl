// Bilinear, except that a texel at another depth than this pixel's hardly counts. The layer holds premultiplied colour
// and 1 − transmittance, so blending gives colour + scene × transmittance.
uniform highp sampler2D layer;
uniform highp sampler2D smallDepth;
uniform highp sampler2D fullDepth;
varying vec2 screenPoint;

vec4 acrossSilhouette(ivec2 low, ivec2 high, vec2 share, vec4 depths) {
  float depth = texelFetch(fullDepth, ivec2(screenPoint * vec2(textureSize(fullDepth, 0))), 0).r;
  vec4 apart = min(abs(depths - depth) / min(depths, depth) * 25.0, 100.0);
  vec4 nearness = vec4(1.0 - share, share) + 0.001;
  vec4 weights = nearness.xzxz * nearness.yyww / (1.0 + apart * apart * apart * apart);
  mat4 texels = mat4(
    texelFetch(layer, low, 0),
    texelFetch(layer, ivec2(high.x, low.y), 0),
    texelFetch(layer, ivec2(low.x, high.y), 0),
    texelFetch(layer, high, 0)
  );
  return texels * weights / dot(weights, vec4(1.0));
}

void main() {
  vec2 size = vec2(textureSize(smallDepth, 0));
  vec2 point = screenPoint * size - 0.5;
  ivec2 low = ivec2(max(floor(point), 0.0));
  ivec2 high = ivec2(min(floor(point) + 1.0, size - 1.0));
  vec4 depths = vec4(
    texelFetch(smallDepth, low, 0).r,
    texelFetch(smallDepth, ivec2(high.x, low.y), 0).r,
    texelFetch(smallDepth, ivec2(low.x, high.y), 0).r,
    texelFetch(smallDepth, high, 0).r
  );
  // Nearly every pixel is far from any silhouette, and one filtered read serves it.
  if (all(lessThanEqual(abs(depths - depths.x), vec4(0.02 * depths.x)))) {
    gl_FragColor = textureLod(layer, screenPoint, 0.0);
  } else {
    gl_FragColor = acrossSilhouette(low, high, fract(point), depths);
  }
}
