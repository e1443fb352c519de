// Turns the depth buffer into metres along the view axis, for any projection.
uniform highp sampler2D source;
uniform mat4 projection;
varying vec2 screenPoint;

void main() {
  float z = texelFetch(source, ivec2(screenPoint * vec2(textureSize(source, 0))), 0).r * 2.0 - 1.0;
  float depth = abs((projection[3][2] - z * projection[3][3]) / (z * projection[2][3] - projection[2][2]));
  gl_FragColor = vec4(min(depth, 1e9), 0.0, 0.0, 1.0);
}
