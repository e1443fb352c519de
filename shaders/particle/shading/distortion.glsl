#ifdef DISTORTION
// The strength as a share of the view's width and height, where the clip point's w is 1.
uniform vec2 bendReach;
// How far the pattern has scrolled, and the ripples' scale and how far they have risen.
uniform vec4 bendMotion;
#ifdef DISTORTION_TEXTURE
uniform sampler2D bendImage;
#endif

// From −1 to 1, along the screen's axes.
vec2 bendDirection() {
#ifdef DISTORTION_TEXTURE
  vec2 slope = (texture2D(bendImage, texturePoint + bendMotion.xy).xy * 255.0 - 128.0) / 127.0;
  // The map turns with the particle.
  mat2 axes = transpose(mat2(dFdx(texturePoint), dFdy(texturePoint)));
  return slope.x * axes[0] / max(length(axes[0]), 1e-9) + slope.y * axes[1] / max(length(axes[1]), 1e-9);
#else
  vec3 rising = vec3((texturePoint + bendMotion.xy) * bendMotion.z, 0.0) + vec3(0.0, -1.0, 0.5) * bendMotion.w;
  return 2.5 * vec2(dissolveOctave(rising + 0.37), dissolveOctave(rising + 17.71));
#endif
}

vec2 bendOffset(float alpha) {
  vec2 offset = bendDirection() * alpha * bendReach / clipPoint.z;
  // What stands in front of the particle must not be pulled into it.
  return offset * step(0.0, gapAt(screenPoint() + offset));
}
#endif
