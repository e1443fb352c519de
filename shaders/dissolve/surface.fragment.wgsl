// The twin of modules/dissolve/front.ts. The colour, shadow and depth passes all cut with it.
// The amount, the noise strength, and 1 if the mesh's own material hides back faces.
uniform dissolveState: vec4f;
// The scale and offset of the shape, then those of the time.
uniform dissolveFit: vec4f;
varying vDissolveRest: vec3f;
varying vDissolveReach: vec3f;

#ifdef DISSOLVE_TEXTURE
var dissolveImageSampler: sampler;
var dissolveImage: texture_2d<f32>;
varying vDissolveNormal: vec3f;

fn dissolveRed(uv: vec2f) -> f32 {
  return textureSampleLevel(dissolveImage, dissolveImageSampler, uv, 0.0).r;
}

fn dissolveGrain() -> f32 {
  let point = fragmentInputs.vDissolveRest;
  var weights = fragmentInputs.vDissolveNormal * fragmentInputs.vDissolveNormal;
  weights *= weights;
  let reds = vec3f(dissolveRed(point.zy), dissolveRed(point.xz), dissolveRed(point.xy));
  return dot(reds, weights) / max(weights.x + weights.y + weights.z, 1e-9);
}
#else
fn dissolveGrain() -> f32 {
  return dissolveNoise(fragmentInputs.vDissolveRest);
}
#endif

fn dissolveTime() -> f32 {
  let strength = uniforms.dissolveState.y;
  let fit = uniforms.dissolveFit;
  var mixed = clamp(length(fragmentInputs.vDissolveReach) * fit.x + fit.y, 0.0, 1.0);
  if (strength > 0.0) {
    mixed = mix(mixed, dissolveGrain(), strength);
  }
  let narrow = min(strength, 1.0 - strength);
  let fromEnd = min(mixed, 1.0 - mixed);
  let share = select(fromEnd - 0.5 * narrow, fromEnd * fromEnd / max(2.0 * narrow, 1e-9), fromEnd < narrow) / (1.0 - narrow);
  return clamp(select(1.0 - share, share, mixed < 0.5) * fit.z + fit.w, 0.0, 1.0);
}

// Discards what has gone, and returns the vanishing time of what is left.
fn dissolveCut() -> f32 {
  let amount = uniforms.dissolveState.x;
  var time = 1.0;
  if (amount > 0.0 && amount < 1.0) {
    time = dissolveTime();
  }
  if (isDissolved(time, amount) || (amount <= 0.0 && uniforms.dissolveState.z > 0.0 && !fragmentInputs.frontFacing)) {
    discard;
  }
  return time;
}
