// The twin of modules/dissolve/noise.ts. Hashing with integers gives every GPU the same pattern.
precision highp int;

float dissolveCorner(ivec3 cell, vec3 offset) {
  highp uint bits = uint(cell.x) * 0x8da6b343u + uint(cell.y) * 0xd8163841u + uint(cell.z) * 0xcb1ab31fu;
  bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  vec3 gradient = vec3(uvec3(bits >> 24u, bits >> 16u, bits >> 8u) & 255u) / 127.5 - 1.0;
  return dot(gradient, offset);
}

float dissolveOctave(vec3 point) {
  ivec3 cell = ivec3(floor(point));
  vec3 within = point - floor(point);
  vec3 eased = within * within * (3.0 - 2.0 * within);
  float sum = 0.0;
  for (int i = 0; i < 8; i++) {
    ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
    vec3 weights = mix(1.0 - eased, eased, vec3(corner));
    sum += weights.x * weights.y * weights.z * dissolveCorner(cell + corner, within - vec3(corner));
  }
  return sum;
}

// Spread evenly from 0 to 1, with about one blotch to a unit. For a flat pattern, hold one coordinate still.
float dissolveNoise(vec3 point) {
  float sum = dissolveOctave(point + 0.37)
    + 0.5 * dissolveOctave(point.yzx * 2.13 + 5.71)
    + 0.25 * dissolveOctave(point.zxy * 4.37 + 11.19);
  // The sum is bell-shaped, and this is close to the bell's integral.
  return clamp(0.5 + 0.51 * tanh(3.8 * sum), 0.0, 1.0);
}
