// Bilinear, except that a texel on another surface than this pixel's hardly counts. The layer holds premultiplied colour
// and 1 − transmittance, so blending gives colour + scene × transmittance.
var layer: texture_2d<f32>;
var layerSampler: sampler;
var smallDepth: texture_2d<f32>;
var smallDepthSampler: sampler;
varying screenPoint: vec2f;

// 1 / depth, which changes evenly across a plane.
fn closeness(pixel: vec2f) -> f32 {
  return 1.0 / inMetres(storedDepth(clamp(pixel, vec2f(0.0), fullSize() - 1.0)));
}

// The gentler side, since the other may be a silhouette.
fn slopeAt(pixel: vec2f, own: f32, axis: vec2f) -> f32 {
  return min(abs(closeness(pixel + axis) - own), abs(closeness(pixel - axis) - own));
}

fn besideSilhouette(point: vec2f, own: f32, tolerance: f32) -> vec4f {
  let last = vec2f(textureDimensions(layer)) - 1.0;
  var sum = vec4f(0.0);
  var weights = 0.0;
  // Only some texels count here, so it reaches further to keep the result smooth.
  for (var i = 0; i < 9; i++) {
    let texel = round(point) + vec2f(f32(i % 3 - 1), f32(i / 3 - 1));
    let within = vec2i(clamp(texel, vec2f(0.0), last));
    let apart = min(abs(1.0 / textureLoad(smallDepth, within, 0).r - own) / tolerance, 100.0);
    let nearness = 1.501 - abs(point - texel);
    let weight = nearness.x * nearness.y / (1.0 + apart * apart * apart * apart);
    sum += textureLoad(layer, within, 0) * weight;
    weights += weight;
  }
  return sum / weights;
}

fn atUnevenDepth(depths: vec4f) -> vec4f {
  let point = fragmentInputs.screenPoint * vec2f(textureDimensions(layer)) - 0.5;
  let pixel = fragmentInputs.screenPoint * fullSize();
  let own = closeness(pixel);
  // A floor seen at a slant changes depth quickly, and is one surface all the same.
  let slope = vec2f(slopeAt(pixel, own, vec2f(1.0, 0.0)), slopeAt(pixel, own, vec2f(0.0, 1.0)));
  let tolerance = 0.02 * own + min(1.5 * dot(slope, fullSize() / vec2f(textureDimensions(layer))), 0.5 * own);
  if (any(abs(1.0 / depths - own) > vec4f(tolerance))) { return besideSilhouette(point, own, tolerance); }
  return textureSampleLevel(layer, layerSampler, fragmentInputs.screenPoint, 0.0);
}

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let depths = textureGather(0, smallDepth, smallDepthSampler, fragmentInputs.screenPoint);
  // Nearly every pixel is far from any silhouette, and one filtered read serves it.
  if (all(abs(depths - depths.x) <= vec4f(0.02 * depths.x))) {
    fragmentOutputs.color = textureSampleLevel(layer, layerSampler, fragmentInputs.screenPoint, 0.0);
  } else {
    fragmentOutputs.color = atUnevenDepth(depths);
  }
}
