uniform sampler2D sprite;
#ifdef TILED
uniform vec4 tilingAndOffset;
#endif

// Colour, and the alpha that goes with it. Images are filtered with their colour weighted by alpha, so that what
// transparent texels hold never shows.
vec4 spriteTexel() {
  vec2 point = texturePoint;
#ifdef TILED
  point = point * tilingAndOffset.xy + tilingAndOffset.zw;
#endif
#ifdef SHEET
  vec4 texel = sampleSheet(sprite, point);
#else
  vec4 texel = texture2D(sprite, point);
#endif
#ifdef ALPHA_FROM_BRIGHTNESS
  texel.a = max(texel.r, max(texel.g, texel.b));
#endif
#ifdef WEIGHTED_TEXELS
  texel.rgb = min(texel.rgb / max(texel.a, 1e-6), 1.0);
#endif
#if defined(ALPHA_FROM_BRIGHTNESS) && defined(GAMMA_TARGET)
  texel.a = linearToSrgb(texel.aaa).x;
#endif
  return texel;
}
