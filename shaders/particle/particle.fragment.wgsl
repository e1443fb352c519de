fn shaded() -> vec4f {
  let texel = spriteTexel();
  var color = texel.rgb * fragmentInputs.particleColor.rgb;
  var fade = fragmentInputs.particleColor.a;
#ifdef SCENE_DEPTH
  fade *= depthFade();
#endif
#ifdef CAMERA_FADE
  fade *= cameraFade();
#endif
#ifdef GAMMA_TARGET
  color = linearToSrgb(color);
#endif
  return blended(color, texel.a, fade);
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
#ifdef OVERDRAW
  fragmentOutputs.color = vec4f(step(0.0, gapAt(screenPoint())), 0.0, 0.0, 0.0);
#else
  fragmentOutputs.color = shaded();
#endif
}
