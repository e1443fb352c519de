// The standard material works in gamma space.
if (uniforms.dissolveState.x > 0.0) {
  color = vec4f(toGammaSpaceVec3(dissolvePaint(toLinearSpaceVec3(max(color.rgb, vec3f(0.0))), dissolveAt)), color.a);
}
