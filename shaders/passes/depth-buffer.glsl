// The depth buffer of the scene's opaque things, in metres along the view axis, for any projection.
uniform highp sampler2D depthBuffer;
uniform mat4 projection;

vec2 fullSize() {
  return vec2(textureSize(depthBuffer, 0));
}

float storedDepth(vec2 pixel) {
  return texelFetch(depthBuffer, ivec2(pixel), 0).r;
}

float inMetres(float stored) {
  float z = stored * 2.0 - 1.0;
  return min(abs((projection[3][2] - z * projection[3][3]) / (z * projection[2][3] - projection[2][2])), 1e9);
}
