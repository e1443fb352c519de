#ifdef FOG
// As Babylon binds them: the mode, start, end and density, and an sRGB colour.
uniform vec4 vFogInfos;
uniform vec3 vFogColor;

// How much of a colour gets through, by the formulas of Babylon's own materials.
float clearness() {
  vec4 fog = vFogInfos;
  float span = length(viewPoint);
  float thickness = span * fog.w;
  float clear = clamp(fog.x == 3.0 ? (fog.z - span) / (fog.z - fog.y) : exp(-thickness * (fog.x == 2.0 ? thickness : 1.0)), 0.0, 1.0);
#ifdef GAMMA_TARGET
  return clear;
#else
  return pow(clear, 2.2);
#endif
}

// Added light and darkening fade away in fog, where matter takes its colour. `body` is the share that is matter.
vec3 fogged(vec3 color, float body) {
#if defined(BLEND_ADDITIVE)
  vec3 haze = vec3(0.0);
#elif defined(BLEND_MULTIPLY)
  vec3 haze = vec3(1.0);
#elif defined(GAMMA_TARGET)
  vec3 haze = vFogColor * body;
#else
  vec3 haze = pow(vFogColor, vec3(2.2)) * body;
#endif
  return mix(haze, color, clearness());
}
#endif
