#ifdef DISSOLVE
uniform edgeColor: vec4f;
uniform glowColor: vec4f;
// The widths of the edge and the glow, and the noise's scale and strength.
uniform dissolveLook: vec4f;
// A direction's shape is xy · (point − ½) + w, and a sphere's is z × distance + w.
uniform dissolveShape: vec4f;
#ifdef DISSOLVE_TEXTURE
var noiseImage: texture_2d<f32>;
var noiseImageSampler: sampler;
#endif

fn vanishingTime() -> f32 {
  let point = fragmentInputs.texturePoint;
#ifdef DISSOLVE_TEXTURE
  let noise = textureSample(noiseImage, noiseImageSampler, point).r;
#else
  let noise = dissolveNoise(vec3f(point * uniforms.dissolveLook.z, 100.0 * fragmentInputs.amountAndSeed.y));
#endif
#ifdef DISSOLVE_SHAPE
  let shape = saturate(dot(uniforms.dissolveShape, vec4f(point - 0.5, min(length(point - 0.5), 0.5), 1.0)));
  let time = mix(shape, noise, uniforms.dissolveLook.w);
  // Mixing two even spreads thins out the ends. This is the share of the mix below the time, which is even again.
  let lesser = clamp(0.5 - abs(uniforms.dissolveLook.w - 0.5), 1e-5, 0.5);
  let end = min(time, 1.0 - time);
  let share = select(end - 0.5 * lesser, 0.5 * end * end / lesser, end < lesser) / (1.0 - lesser);
  return select(1.0 - share, share, time < 0.5);
#else
  return noise;
#endif
}

// `body` is how much the edge may show, for colour that alpha will not cut to shape later.
fn dissolved(color: vec3f, body: f32) -> vec3f {
  let time = vanishingTime();
  let amount = fragmentInputs.amountAndSeed.x;
  if (isDissolved(time, amount)) { discard; }
  let shown = vec4f(vec3f(body), 1.0);
  return dissolveColor(color, time, amount, uniforms.dissolveLook.x, uniforms.dissolveLook.y, uniforms.edgeColor * shown, uniforms.glowColor * shown);
}
#endif
