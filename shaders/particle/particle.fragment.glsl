vec4 shaded() {
  vec4 texel = spriteTexel();
  vec3 color = texel.rgb * particleColor.rgb;
  float fade = particleColor.a;
#ifdef SCENE_DEPTH
  fade *= depthFade();
#endif
#ifdef CAMERA_FADE
  fade *= cameraFade();
#endif
#ifdef BLEND_PREMULTIPLIED
  float body = texel.a;
#else
  float body = 1.0;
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
  return vec4(bendOffset(texel.a * fade), 0.0, 0.0);
#else
  return blended(color, texel.a, fade);
#endif
}

void main() {
#ifdef CLIPPLANE
  clipByPlane();
#endif
#ifdef OVERDRAW
  gl_FragColor = vec4(step(0.0, gapAt(screenPoint())), 0.0, 0.0, 0.0);
#else
  gl_FragColor = shaded();
#endif
}
