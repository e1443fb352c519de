// Bilinear, except that a texel at another depth than this pixel's hardly counts. The layer holds premultiplied colour
// and 1 − transmittance, so blending gives colour + scene × transmittance.
uniform highp sampler2D layer;
uniform highp sampler2D smallDepth;
uniform highp sampler2D fullDepth;
varying vec2 screenPoint;

void main() {
  vec2 size = vec2(textureSize(layer, 0));
  float depth = texelFetch(fullDepth, ivec2(screenPoint * vec2(textureSize(fullDepth, 0))), 0).r;
  vec2 point = screenPoint * size - 0.5;
  vec4 sum = vec4(0.0);
  float weights = 0.0;
  for (int i = 0; i < 4; i++) {
    vec2 corner = floor(point) + vec2(i % 2, i / 2);
    ivec2 texel = ivec2(clamp(corner, vec2(0.0), size - 1.0));
    float other = texelFetch(smallDepth, texel, 0).r;
    float apart = min(abs(other - depth) / min(other, depth) * 25.0, 100.0);
    vec2 nearness = 1.001 - abs(point - corner);
    float weight = nearness.x * nearness.y / (1.0 + apart * apart * apart * apart);
    sum += texelFetch(layer, texel, 0) * weight;
    weights += weight;
  }
  gl_FragColor = sum / weights;
}
