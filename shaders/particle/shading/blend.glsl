uniform float alphaCutoff;

// Alpha, additive and premultiplied colour all come out premultiplied, so they share one blend state and one layer.
// `fade` is all of the alpha that is not the texel's.
vec4 blended(vec3 color, float texelAlpha, float fade) {
  float alpha = texelAlpha * fade;
#if defined(BLEND_ADDITIVE)
  return vec4(color * alpha, 0.0);
#elif defined(BLEND_PREMULTIPLIED)
  return vec4(color * fade, alpha);
#elif defined(BLEND_MULTIPLY)
  return vec4(mix(vec3(1.0), color, alpha), 0.0);
#elif defined(BLEND_OPAQUE)
  // What cannot blend fades by dropping pixels, in the order of an even pattern.
  float threshold = fract(dot(floor(gl_FragCoord.xy), vec2(0.7548777, 0.5698403)));
  if (texelAlpha * particleColor.a < alphaCutoff || fade < threshold * particleColor.a) discard;
  return vec4(color, 1.0);
#else
  return vec4(color * alpha, alpha);
#endif
}
