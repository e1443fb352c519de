#ifdef DISSOLVE
uniform vec4 edgeColor;
uniform vec4 glowColor;
// The widths of the edge and the glow, and the noise's scale and strength.
uniform vec4 dissolveLook;
// A direction's shape is xy · (point − ½) + w, and a sphere's is z × distance + w.
uniform vec4 dissolveShape;
#ifdef DISSOLVE_TEXTURE
uniform sampler2D noiseImage;
#endif

float vanishingTime() {
#ifdef DISSOLVE_TEXTURE
  float noise = texture2D(noiseImage, texturePoint).r;
#else
  float noise = dissolveNoise(vec3(texturePoint * dissolveLook.z, 100.0 * amountAndSeed.y));
#endif
#ifdef DISSOLVE_SHAPE
  float shape = clamp(dot(dissolveShape, vec4(texturePoint - 0.5, min(length(texturePoint - 0.5), 0.5), 1.0)), 0.0, 1.0);
  float time = mix(shape, noise, dissolveLook.w);
  // Mixing two even spreads thins out the ends. This is the share of the mix below the time, which is even again.
  float lesser = clamp(0.5 - abs(dissolveLook.w - 0.5), 1e-5, 0.5);
  float end = min(time, 1.0 - time);
  float share = (end < lesser ? 0.5 * end * end / lesser : end - 0.5 * lesser) / (1.0 - lesser);
  return time < 0.5 ? share : 1.0 - share;
#else
  return noise;
#endif
}

// `body` is how much the edge may show, for colour that alpha will not cut to shape later.
vec3 dissolved(vec3 color, float body) {
  float time = vanishingTime();
  if (isDissolved(time, amountAndSeed.x)) discard;
  vec4 shown = vec4(vec3(body), 1.0);
  return dissolveColor(color, time, amountAndSeed.x, dissolveLook.x, dissolveLook.y, edgeColor * shown, glowColor * shown);
}
#endif
