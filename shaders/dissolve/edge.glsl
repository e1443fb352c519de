// The time is when a point vanishes, from 0 to 1. At amount 1 a time of exactly 1 goes too.
bool isDissolved(float time, float amount) {
  return amount >= 1.0 || time < amount;
}

// 1 at the cut, and 0 from a width away. The band opens as the amount leaves 0, so a whole object shows none.
float dissolveBand(float time, float amount, float width) {
  float opened = min(width, 4.0 * amount);
  return opened > 0.0 ? 1.0 - smoothstep(0.0, opened, time - amount) : 0.0;
}

// Colours are linear. The alpha of the edge or the glow is how much of it shows.
vec3 dissolveColor(vec3 base, float time, float amount, float edgeWidth, float glowWidth, vec4 edgeColor, vec4 glowColor) {
  vec3 glowing = mix(base, glowColor.rgb, 0.5 * glowColor.a * dissolveBand(time, amount, glowWidth));
  return mix(glowing, edgeColor.rgb, edgeColor.a * dissolveBand(time, amount, edgeWidth));
}
