#ifdef SCENE_DEPTH
uniform highp sampler2D sceneDepth;
uniform float softDistance;

vec2 screenPoint() {
  return clipPoint.xy / clipPoint.z * 0.5 + 0.5;
}

// Metres from this fragment to the solid scene at a point of the screen; below 0 where the scene is in front.
float gapAt(vec2 point) {
  vec2 size = vec2(textureSize(sceneDepth, 0));
  return texelFetch(sceneDepth, ivec2(clamp(point * size, vec2(0.0), size - 1.0)), 0).r - abs(viewPoint.z);
}

float depthFade() {
  float gap = gapAt(screenPoint());
#ifdef SOFT
  return clamp(gap / softDistance, 0.0, 1.0);
#else
  // In place of a depth test. It fades over one texel, so that a cut in a small target shows no steps.
  return clamp(0.5 + gap / (min(fwidth(gap), 0.02 * abs(viewPoint.z)) + 1e-6), 0.0, 1.0);
#endif
}
#endif
