uniform vec2 screenSizeRange;

// Holds the longer side within its shares of the view's width. A stretched quad keeps its length.
vec3 limited(vec3 extent, float viewWidth) {
  vec3 scaled = extent;
#ifdef STRETCH
  scaled = extent.yyy;
#endif
  float longest = max(max(abs(scaled.x), abs(scaled.y)), 1e-20);
  vec2 range = screenSizeRange * viewWidth;
  scaled = scaled / longest * min(max(longest, range.x), range.y);
#ifdef STRETCH
  scaled.x = extent.x;
#endif
  return scaled;
}
