uniform alphaCutoff: f32;

// Alpha, additive and premultiplied colour all come out premultiplied, so they share one blend state and one layer.
// `fade` is all of the alpha that is not the texel's.
fn blended(color: vec3f, texelAlpha: f32, fade: f32) -> vec4f {
  let alpha = texelAlpha * fade;
#if defined(BLEND_ADDITIVE)
  return vec4f(color * alpha, 0.0);
#elif defined(BLEND_PREMULTIPLIED)
  return vec4f(color * fade, alpha);
#elif defined(BLEND_MULTIPLY)
  return vec4f(mix(vec3f(1.0), color, alpha), 0.0);
#elif defined(BLEND_OPAQUE)
  // What cannot blend fades by dropping pixels, in the order of an even pattern.
  let threshold = fract(dot(floor(fragmentInputs.position.xy), vec2f(0.7548777, 0.5698403)));
  if (texelAlpha * fragmentInputs.particleColor.a < uniforms.alphaCutoff || fade < threshold * fragmentInputs.particleColor.a) {
    discard;
  }
  return vec4f(color, 1.0);
#else
  return vec4f(color * alpha, alpha);
#endif
}
