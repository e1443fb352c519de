attribute vec3 position;
uniform mat4 world;
uniform mat4 viewProjection;
varying vec2 place;

void main() {
  vec4 point = world * vec4(position, 1.0);
  place = point.xz;
  gl_Position = viewProjection * point;
}
