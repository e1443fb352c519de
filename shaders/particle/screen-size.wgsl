uniform screenSizeRange: vec2f;

// Holds the longer side within its shares of the view's width. A stretched quad keeps its length.
fn limited(extent: vec3f, viewWidth: f32) -> vec3f {
  var scaled = extent;
#ifdef STRETCH
  scaled = extent.yyy;
#endif
  let longest = max(max(abs(scaled.x), abs(scaled.y)), 1e-20);
  let range = uniforms.screenSizeRange * viewWidth;
  scaled = scaled / longest * min(max(longest, range.x), range.y);
#ifdef STRETCH
  scaled.x = extent.x;
#endif
  return scaled;
}
