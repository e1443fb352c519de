// The time is when a point vanishes, from 0 to 1. At amount 1 a time of exactly 1 goes too.
fn isDissolved(time: f32, amount: f32) -> bool {
  return amount >= 1.0 || time < amount;
}

// 1 at the cut, and 0 from a width away. The band opens as the amount leaves 0, so a whole object shows none.
fn dissolveBand(time: f32, amount: f32, width: f32) -> f32 {
  let opened = min(width, 4.0 * amount);
  return select(0.0, 1.0 - smoothstep(0.0, max(opened, 1e-9), time - amount), opened > 0.0);
}

// Colours are linear. The alpha of the edge or the glow is how much of it shows.
fn dissolveColor(base: vec3f, time: f32, amount: f32, edgeWidth: f32, glowWidth: f32, edgeColor: vec4f, glowColor: vec4f) -> vec3f {
  let glowing = mix(base, glowColor.rgb, 0.5 * glowColor.a * dissolveBand(time, amount, glowWidth));
  return mix(glowing, edgeColor.rgb, edgeColor.a * dissolveBand(time, amount, edgeWidth));
}
