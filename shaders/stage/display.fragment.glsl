uniform sampler2D textureSampler;
uniform sampler2D sceneColor;
// The strength of bloom, the exposure as a factor, and whether to map tones.
uniform vec3 grading;
varying vec2 vUV;

// Leaves colours below the shoulder alone, and takes brighter ones smoothly toward white.
vec3 toneMap(vec3 color) {
  float peak = max(max(color.r, color.g), max(color.b, 0.8));
  float shown = 1.0 - 0.04 / (peak - 0.6);
  return mix(vec3(shown), color * shown / peak, 1.0 / (1.0 + 0.15 * (peak - shown)));
}

void main() {
  vec3 color = texture2D(textureSampler, vUV).rgb;
  float dither = 0.0;
#ifdef GRADED
  // Less than one level of noise, which breaks up the bands in dark gradients.
  dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 256.0;
  color = (min(texture2D(sceneColor, vUV).rgb, 6e4) + color * grading.x) * grading.y;
  color = grading.z > 0.0 ? toneMap(color) : color;
#endif
  gl_FragColor = vec4(linearToSrgb(clamp(color, 0.0, 1.0)) + dither, 1.0);
}
