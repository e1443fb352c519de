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
#ifdef BLEND_PREMULTIPLIED
  let body = texel.a;
#else
  let body = 1.0;
#endif
#ifdef LIT
  color *= sceneLight();
#endif
#ifdef DISSOLVE
  color = dissolved(color, max(body, max(texel.r, max(texel.g, texel.b))));
#endif
#ifdef GAMMA_TARGET
  color = linearToSrgb(color);
#endif
#ifdef FOG
  color = fogged(color, body);
#endif
#ifdef DISTORTION
  return vec4f(bendOffset(texel.a * fade), 0.0, 0.0);
#else
  return blended(color, texel.a, fade);
#endif
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
#ifdef CLIPPLANE
  clipByPlane();
#endif
#ifdef OVERDRAW
  fragmentOutputs.color = vec4f(step(0.0, gapAt(screenPoint())), 0.0, 0.0, 0.0);
#else
  fragmentOutputs.color = shaded();
#endif
}
