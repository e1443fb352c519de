// The twin of modules/dissolve/front.ts. The colour, shadow and depth passes all cut with it.
// The amount, the noise strength, and 1 if the mesh's own material hides back faces.
uniform vec4 dissolveState;
// The scale and offset of the shape, then those of the time.
uniform vec4 dissolveFit;
varying vec3 vDissolveRest;
varying vec3 vDissolveReach;

#ifdef DISSOLVE_TEXTURE
uniform sampler2D dissolveImage;
varying vec3 vDissolveNormal;

float dissolveGrain() {
  vec3 point = vDissolveRest;
  vec3 weights = vDissolveNormal * vDissolveNormal;
  weights *= weights;
  vec3 reds = vec3(textureLod(dissolveImage, point.zy, 0.0).r, textureLod(dissolveImage, point.xz, 0.0).r, textureLod(dissolveImage, point.xy, 0.0).r);
  return dot(reds, weights) / max(weights.x + weights.y + weights.z, 1e-9);
}
#else
float dissolveGrain() {
  return dissolveNoise(vDissolveRest);
}
#endif

float dissolveTime() {
  float strength = dissolveState.y;
  float mixed = clamp(length(vDissolveReach) * dissolveFit.x + dissolveFit.y, 0.0, 1.0);
  if (strength > 0.0) {
    mixed = mix(mixed, dissolveGrain(), strength);
  }
  float narrow = min(strength, 1.0 - strength);
  float fromEnd = min(mixed, 1.0 - mixed);
  float share = (fromEnd < narrow ? fromEnd * fromEnd / max(2.0 * narrow, 1e-9) : fromEnd - 0.5 * narrow) / (1.0 - narrow);
  return clamp((mixed < 0.5 ? share : 1.0 - share) * dissolveFit.z + dissolveFit.w, 0.0, 1.0);
}

// Discards what has gone, and returns the vanishing time of what is left.
float dissolveCut() {
  float amount = dissolveState.x;
  float time = 1.0;
  if (amount > 0.0 && amount < 1.0) {
    time = dissolveTime();
  }
  if (isDissolved(time, amount) || (amount <= 0.0 && dissolveState.z > 0.0 && !gl_FrontFacing)) {
    discard;
  }
  return time;
}
