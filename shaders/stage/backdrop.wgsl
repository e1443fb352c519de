// One colour, or a checker of two that is fixed to the screen.
fn backdrop(first: vec3f, second: vec3f) -> vec3f {
  let cell = floor(fragmentInputs.position.xy / 16.0);
  return select(first, second, (cell.x + cell.y) % 2.0 > 0.5);
}
