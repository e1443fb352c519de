uniform vec3 firstColor;
uniform vec3 secondColor;
varying vec2 screenPoint;

void main() {
  gl_FragColor = vec4(backdrop(firstColor, secondColor), 1.0);
}
