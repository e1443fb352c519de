// Lines one pixel wide, which fade out before they crowd together.
fn grid(place: vec2f, spacing: f32, pixel: vec2f) -> f32 {
  let away = abs(fract(place / spacing + 0.5) - 0.5) * spacing / pixel;
  return (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.05, 0.35, max(pixel.x, pixel.y) / spacing));
}

// `light` is 1 in the open. `look` is the floor's brightness against the sky, the contrast of lines, and the reach.
fn groundColor(place: vec2f, light: vec3f, sky: vec3f, look: vec3f) -> vec3f {
  let pixel = fwidth(place);
  let axes = 1.0 - min(abs(place) / pixel, vec2f(1.0));
  var color = sky * look.x * (1.0 + look.y * (grid(place, 1.0, pixel) + 1.3 * grid(place, 10.0, pixel)));
  color = mix(mix(color, vec3f(0.2, 0.03, 0.03), axes.y * 0.35), vec3f(0.02, 0.06, 0.24), axes.x * 0.35);
  return mix(color * light, sky, smoothstep(0.0, look.z, length(place)));
}
