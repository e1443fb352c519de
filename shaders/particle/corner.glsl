uniform vec4 materialTint;

// The point is in view space, and the colour sRGB.
void placeCorner(vec3 point, vec4 color) {
  gl_Position = projection * vec4(point, 1.0);
  viewPoint = point;
  particleColor = vec4(srgbToLinear(color.rgb), color.a) * materialTint;
#ifdef SCENE_DEPTH
  clipPoint = gl_Position.xyw;
#endif
}

// Flat geometry is lit as if it bulged toward the camera. `outward` is half a unit long at its edge.
vec3 bulgeNormal(vec3 outward, vec3 center) {
  return 2.0 * outward - 0.6 * sign(center.z) * sightThrough(center);
}
