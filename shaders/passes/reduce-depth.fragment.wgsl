// A small texel takes the depth at its centre. Across a silhouette, texels take the nearest and the farthest by turns,
// so that every full-size pixel finds a neighbour on its own side.
var source: texture_2d<f32>;
uniform smallSize: vec2f;
varying screenPoint: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let size = vec2f(textureDimensions(source));
  let texel = floor(fragmentInputs.screenPoint * uniforms.smallSize);
  let footprint = size / uniforms.smallSize;
  let taps = min(ceil(footprint), vec2f(8.0));
  var nearest = 1e9;
  var farthest = 0.0;
  for (var y = 0.5; y < taps.y; y += 1.0) {
    for (var x = 0.5; x < taps.x; x += 1.0) {
      let depth = textureLoad(source, vec2i((texel + vec2f(x, y) / taps) * footprint), 0).r;
      nearest = min(nearest, depth);
      farthest = max(farthest, depth);
    }
  }
  let extreme = select(nearest, farthest, (texel.x + texel.y) % 2.0 > 0.5);
  let center = textureLoad(source, vec2i(fragmentInputs.screenPoint * size), 0).r;
  fragmentOutputs.color = vec4f(select(center, extreme, farthest > nearest * 1.1), 0.0, 0.0, 1.0);
}
