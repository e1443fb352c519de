varying vec2 screenPoint;

void main() {
  gl_FragColor = vec4(inMetres(storedDepth(screenPoint * fullSize())), 0.0, 0.0, 1.0);
}
