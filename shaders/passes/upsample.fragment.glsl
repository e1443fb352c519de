// Bilinear, except that a texel on another surface than this pixel's hardly counts. The layer holds premultiplied colour
// and 1 − transmittance, so blending gives colour + scene × transmittance.
uniform highp sampler2D layer;
uniform highp sampler2D smallDepth;
varying vec2 screenPoint;

// 1 / depth, which changes evenly across a plane.
float closeness(vec2 pixel) {
  return 1.0 / inMetres(storedDepth(clamp(pixel, vec2(0.0), fullSize() - 1.0)));
}

// The gentler side, since the other may be a silhouette.
float slopeAt(vec2 pixel, float own, vec2 axis) {
  return min(abs(closeness(pixel + axis) - own), abs(closeness(pixel - axis) - own));
}

vec4 besideSilhouette(vec2 point, float own, float tolerance) {
  vec2 last = vec2(textureSize(layer, 0)) - 1.0;
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  // Only some texels count here, so it reaches further to keep the result smooth.
  for (int i = 0; i < 9; i++) {
    vec2 texel = round(point) + vec2(i % 3 - 1, i / 3 - 1);
    ivec2 within = ivec2(clamp(texel, vec2(0.0), last));
    float apart = min(abs(1.0 / texelFetch(smallDepth, within, 0).r - own) / tolerance, 100.0);
    vec2 nearness = 1.501 - abs(point - texel);
    float weight = nearness.x * nearness.y / (1.0 + apart * apart * apart * apart);
    sum += texelFetch(layer, within, 0) * weight;
    weights += weight;
  }
  return sum / weights;
}

vec4 atUnevenDepth(vec2 point, vec4 depths) {
  vec2 pixel = screenPoint * fullSize();
  float own = closeness(pixel);
  // A floor seen at a slant changes depth quickly, and is one surface all the same.
  vec2 slope = vec2(slopeAt(pixel, own, vec2(1.0, 0.0)), slopeAt(pixel, own, vec2(0.0, 1.0)));
  float tolerance = 0.02 * own + min(1.5 * dot(slope, fullSize() / vec2(textureSize(layer, 0))), 0.5 * own);
  if (any(greaterThan(abs(1.0 / depths - own), vec4(tolerance)))) return besideSilhouette(point, own, tolerance);
  return textureLod(layer, screenPoint, 0.0);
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
    gl_FragColor = atUnevenDepth(point, depths);
  }
}
