// Lines one pixel wide, which fade out before they crowd together.
float grid(vec2 place, float spacing, vec2 pixel) {
  vec2 away = abs(fract(place / spacing + 0.5) - 0.5) * spacing / pixel;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.05, 0.35, max(pixel.x, pixel.y) / spacing));
}

// `light` is 1 in the open. `look` is the floor's brightness against the sky, the contrast of lines, and the reach.
vec3 groundColor(vec2 place, vec3 light, vec3 sky, vec3 look) {
  vec2 pixel = fwidth(place);
  vec2 axes = 1.0 - min(abs(place) / pixel, 1.0);
  vec3 color = sky * look.x * (1.0 + look.y * (grid(place, 1.0, pixel) + 1.3 * grid(place, 10.0, pixel)));
  color = mix(mix(color, vec3(0.2, 0.03, 0.03), axes.y * 0.35), vec3(0.02, 0.06, 0.24), axes.x * 0.35);
  return mix(color * light, sky, smoothstep(0.0, look.z, length(place)));
}
