// The twin of modules/dissolve/noise.ts. Hashing with integers gives every GPU the same pattern.
fn dissolveCorner(cell: vec3i, offset: vec3f) -> f32 {
  var bits = u32(cell.x) * 0x8da6b343u + u32(cell.y) * 0xd8163841u + u32(cell.z) * 0xcb1ab31fu;
  bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
  bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
  let gradient = vec3f(vec3u(bits >> 24u, bits >> 16u, bits >> 8u) & vec3u(255u)) / 127.5 - 1.0;
  return dot(gradient, offset);
}

fn dissolveOctave(point: vec3f) -> f32 {
  let cell = vec3i(floor(point));
  let within = point - floor(point);
  let eased = within * within * (3.0 - 2.0 * within);
  var sum = 0.0;
  for (var i = 0; i < 8; i++) {
    let corner = vec3i(i, i >> 1u, i >> 2u) & vec3i(1);
    let weights = mix(1.0 - eased, eased, vec3f(corner));
    sum += weights.x * weights.y * weights.z * dissolveCorner(cell + corner, within - vec3f(corner));
  }
  return sum;
}

// Spread evenly from 0 to 1, with about one blotch to a unit. For a flat pattern, hold one coordinate still.
fn dissolveNoise(point: vec3f) -> f32 {
  let sum = dissolveOctave(point + 0.37)
    + 0.5 * dissolveOctave(point.yzx * 2.13 + 5.71)
    + 0.25 * dissolveOctave(point.zxy * 4.37 + 11.19);
  // The sum is bell-shaped, and this is close to the bell's integral.
  return clamp(0.5 + 0.51 * tanh(3.8 * sum), 0.0, 1.0);
}
