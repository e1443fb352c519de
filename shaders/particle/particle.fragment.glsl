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
#ifdef GAMMA_TARGET
  color = linearToSrgb(color);
#endif
  return blended(color, texel.a, fade);
}

void main() {
#ifdef OVERDRAW
  gl_FragColor = vec4(step(0.0, gapAt(screenPoint())), 0.0, 0.0, 0.0);
#else
  gl_FragColor = shaded();
#endif
}
