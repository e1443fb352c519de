if (uniforms.dissolveState.x > 0.0) {
  finalColor = vec4f(dissolvePaint(finalColor.rgb, dissolveAt), finalColor.a);
}
