#ifdef FOG
// As Babylon binds them: the mode, start, end and density, and an sRGB colour.
uniform vFogInfos: vec4f;
uniform vFogColor: vec3f;

// How much of a colour gets through, by the formulas of Babylon's own materials.
fn clearness() -> f32 {
  let fog = uniforms.vFogInfos;
  let span = length(fragmentInputs.viewPoint);
  let thickness = span * fog.w;
  let clear = saturate(select(exp(-thickness * select(1.0, thickness, fog.x == 2.0)), (fog.z - span) / (fog.z - fog.y), fog.x == 3.0));
#ifdef GAMMA_TARGET
  return clear;
#else
  return pow(clear, 2.2);
#endif
}

// Added light and darkening fade away in fog, where matter takes its colour. `body` is the share that is matter.
fn fogged(color: vec3f, body: f32) -> vec3f {
#if defined(BLEND_ADDITIVE)
  let haze = vec3f(0.0);
#elif defined(BLEND_MULTIPLY)
  let haze = vec3f(1.0);
#elif defined(GAMMA_TARGET)
  let haze = uniforms.vFogColor * body;
#else
  let haze = pow(uniforms.vFogColor, vec3f(2.2)) * body;
#endif
  return mix(haze, color, clearness());
}
#endif
