// A small texel takes the depth at its centre. Across a silhouette, texels take the nearest and the farthest by turns,
// so that every full-size pixel finds a neighbour on its own side.
uniform smallSize: vec2f;
varying screenPoint: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let size = fullSize();
  let texel = floor(fragmentInputs.screenPoint * uniforms.smallSize);
  let footprint = size / uniforms.smallSize;
  let taps = min(ceil(footprint), vec2f(8.0));
  var stored = vec2f(1.0, 0.0);
  for (var y = 0.5; y < taps.y; y += 1.0) {
    for (var x = 0.5; x < taps.x; x += 1.0) {
      let depth = storedDepth((texel + vec2f(x, y) / taps) * footprint);
      stored = vec2f(min(stored.x, depth), max(stored.y, depth));
    }
  }
  // A reversed depth buffer stores the nearest as the greatest.
  let ends = vec2f(inMetres(stored.x), inMetres(stored.y));
  let nearest = min(ends.x, ends.y);
  let farthest = max(ends.x, ends.y);
  let extreme = select(nearest, farthest, (texel.x + texel.y) % 2.0 > 0.5);
  let center = inMetres(storedDepth(fragmentInputs.screenPoint * size));
  fragmentOutputs.color = vec4f(select(center, extreme, farthest > nearest * 1.1), 0.0, 0.0, 1.0);
}
