attribute vec3 position;
attribute vec4 centerAndRoll;
attribute vec2 size;
attribute vec4 tint;

uniform mat4 view;
uniform mat4 projection;
uniform vec2 screenSizeRange;

varying vec2 texturePoint;
varying vec4 particleColor;

void main() {
  vec4 center = view * vec4(centerAndRoll.xyz, 1.0);

  float viewWidth = 2.0 * abs((projection * center).w / projection[0][0]);
  float longest = max(max(size.x, size.y), 1e-20);
  float allowed = min(max(longest, screenSizeRange.x * viewWidth), screenSizeRange.y * viewWidth);

  // Corners spread along the camera's axes, and a positive roll is clockwise.
  vec2 corner = position.xy * size / longest * allowed;
  float roll = radians(mod(centerAndRoll.w, 360.0));
  center.xy += corner * cos(roll) + vec2(corner.y, -corner.x) * sin(roll);

  gl_Position = projection * center;
  texturePoint = position.xy + 0.5;
  particleColor = vec4(srgbToLinear(tint.rgb), tint.a);
}
