uniform sampler2D textureSampler;
uniform sampler2D finer;
uniform vec2 reach;
varying vec2 vUV;

vec3 tap(float x, float y) {
  vec3 color = texture2D(textureSampler, vUV + vec2(x, y) * reach).rgb;
#ifdef BRIGHT_ONLY
  // Only light above 1 spreads. The cap keeps an overflowed pixel from filling the screen.
  color = min(color, 256.0);
  float peak = max(color.r, max(color.g, color.b));
  color *= clamp(2.0 * (peak - 1.0), 0.0, 1.0);
#endif
  return color;
}

void main() {
  vec3 color = (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * 0.25;
#ifdef ADD_FINER
  color += texture2D(finer, vUV).rgb;
#endif
  gl_FragColor = vec4(color, 1.0);
}
