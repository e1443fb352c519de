uniform vec3 background;
uniform float reach;
varying vec2 place;

// Lines one pixel wide, which fade out before they crowd together.
float grid(float spacing, vec2 pixel) {
  vec2 away = abs(fract(place / spacing + 0.5) - 0.5) * spacing / pixel;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.05, 0.35, max(pixel.x, pixel.y) / spacing));
}

void main() {
  vec2 pixel = fwidth(place);
  vec2 axes = 1.0 - min(abs(place) / pixel, 1.0);
  vec3 color = vec3(0.014, 0.016, 0.021) * (1.0 + 0.9 * grid(1.0, pixel) + 1.2 * grid(10.0, pixel));
  color += axes.y * vec3(0.05, 0.004, 0.004) + axes.x * vec3(0.002, 0.014, 0.06);
  gl_FragColor = vec4(mix(color, background, smoothstep(0.0, reach, length(place))), 1.0);
}
