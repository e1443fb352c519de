// Bilinear, except that a texel at another depth than this pixel's hardly counts. The layer holds premultiplied colour
// and 1 − transmittance, so blending gives colour + scene × transmittance.
var layer: texture_2d<f32>;
var smallDepth: texture_2d<f32>;
var fullDepth: texture_2d<f32>;
varying screenPoint: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let size = vec2f(textureDimensions(layer));
  let depth = textureLoad(fullDepth, vec2i(fragmentInputs.screenPoint * vec2f(textureDimensions(fullDepth))), 0).r;
  let point = fragmentInputs.screenPoint * size - 0.5;
  var sum = vec4f(0.0);
  var weights = 0.0;
  for (var i = 0; i < 4; i++) {
    let corner = floor(point) + vec2f(f32(i % 2), f32(i / 2));
    let texel = vec2i(clamp(corner, vec2f(0.0), size - 1.0));
    let other = textureLoad(smallDepth, texel, 0).r;
    let apart = min(abs(other - depth) / min(other, depth) * 25.0, 100.0);
    let nearness = 1.001 - abs(point - corner);
    let weight = nearness.x * nearness.y / (1.0 + apart * apart * apart * apart);
    sum += textureLoad(layer, texel, 0) * weight;
    weights += weight;
  }
  fragmentOutputs.color = sum / weights;
}
