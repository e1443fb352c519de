// Bilinear, except that a texel at another depth than this pixel's hardly counts. The layer holds premultiplied colour
// and 1 − transmittance, so blending gives colour + scene × transmittance.
var layer: texture_2d<f32>;
var layerSampler: sampler;
var smallDepth: texture_2d<f32>;
var fullDepth: texture_2d<f32>;
varying screenPoint: vec2f;

fn acrossSilhouette(low: vec2i, high: vec2i, share: vec2f, depths: vec4f) -> vec4f {
  let depth = textureLoad(fullDepth, vec2i(fragmentInputs.screenPoint * vec2f(textureDimensions(fullDepth))), 0).r;
  let apart = min(abs(depths - depth) / min(depths, vec4f(depth)) * 25.0, vec4f(100.0));
  let nearness = vec4f(1.0 - share, share) + 0.001;
  let weights = nearness.xzxz * nearness.yyww / (1.0 + apart * apart * apart * apart);
  let texels = mat4x4f(
    textureLoad(layer, low, 0),
    textureLoad(layer, vec2i(high.x, low.y), 0),
    textureLoad(layer, vec2i(low.x, high.y), 0),
    textureLoad(layer, high, 0),
  );
  return texels * weights / dot(weights, vec4f(1.0));
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let size = vec2f(textureDimensions(smallDepth));
  let point = fragmentInputs.screenPoint * size - 0.5;
  let low = vec2i(max(floor(point), vec2f(0.0)));
  let high = vec2i(min(floor(point) + 1.0, size - 1.0));
  let depths = vec4f(
    textureLoad(smallDepth, low, 0).r,
    textureLoad(smallDepth, vec2i(high.x, low.y), 0).r,
    textureLoad(smallDepth, vec2i(low.x, high.y), 0).r,
    textureLoad(smallDepth, high, 0).r,
  );
  // Nearly every pixel is far from any silhouette, and one filtered read serves it.
  if (all(abs(depths - depths.x) <= vec4f(0.02 * depths.x))) {
    fragmentOutputs.color = textureSampleLevel(layer, layerSampler, fragmentInputs.screenPoint, 0.0);
  } else {
    fragmentOutputs.color = acrossSilhouette(low, high, fract(point), depths);
  }
}
