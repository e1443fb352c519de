attribute vec3 position;
varying vec2 screenPoint;

void main() {
  screenPoint = position.xy * 0.5 + 0.5;
  gl_Position = vec4(position.xy, 0.5, 1.0);
}
