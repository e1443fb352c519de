uniform materialTint: vec4f;

// The point is in view space, and the colour sRGB.
fn placeCorner(point: vec3f, color: vec4f) {
  vertexOutputs.position = uniforms.projection * vec4f(point, 1.0);
  vertexOutputs.viewPoint = point;
  vertexOutputs.particleColor = vec4f(srgbToLinear(color.rgb), color.a) * uniforms.materialTint;
#ifdef SCENE_DEPTH
  vertexOutputs.clipPoint = vertexOutputs.position.xyw;
#endif
}

// Flat geometry is lit as if it bulged toward the camera. `outward` is half a unit long at its edge.
fn bulgeNormal(outward: vec3f, center: vec3f) -> vec3f {
  return 2.0 * outward - 0.6 * sign(center.z) * sightThrough(center);
}
