#ifdef SCENE_DEPTH
var sceneDepth: texture_2d<f32>;
uniform softDistance: f32;

fn screenPoint() -> vec2f {
  return fragmentInputs.clipPoint.xy / fragmentInputs.clipPoint.z * 0.5 + 0.5;
}

// Metres from this fragment to the solid scene at a point of the screen; below 0 where the scene is in front.
fn gapAt(point: vec2f) -> f32 {
  let size = vec2f(textureDimensions(sceneDepth));
  return textureLoad(sceneDepth, vec2i(clamp(point * size, vec2f(0.0), size - 1.0)), 0).r - abs(fragmentInputs.viewPoint.z);
}

fn depthFade() -> f32 {
  let gap = gapAt(screenPoint());
#ifdef SOFT
  return saturate(gap / uniforms.softDistance);
#else
  // In place of a depth test. It fades over one texel, so that a cut in a small target shows no steps.
  return saturate(0.5 + gap / (min(fwidth(gap), 0.02 * abs(fragmentInputs.viewPoint.z)) + 1e-6));
#endif
}
#endif
