// Draws tiny additive particles by adding their light to a buffer, and lists the rest to be drawn as quads. It runs the
// particle shaders themselves, as `vertexStage` and `fragmentStage`, at each pixel that a rasteriser would cover.

// The target in pixels, the longest side of a splat, and the way that Y runs for 4 samples a pixel, or 0 for one.
uniform splatView: vec4f;

@group(1) @binding(0) var<storage, read> records: array<u32>;
@group(1) @binding(1) var<storage, read_write> quads: array<atomic<u32>>;
@group(1) @binding(2) var<storage, read_write> light: array<atomic<u32>>;

// How far the texture point moves from one pixel to the next, along X and Y.
var<private> slopes: mat2x2f;
var<private> isDiscarded: bool;

// These stand in for what only a fragment shader has.
fn tiled(slope: vec2f) -> vec2f {
#ifdef TILED
  return slope * uniforms.tilingAndOffset.xy;
#else
  return slope;
#endif
}

fn dpdx(point: vec2f) -> vec2f {
  return tiled(slopes[0]);
}

fn dpdy(point: vec2f) -> vec2f {
  return tiled(slopes[1]);
}

fn textureSample(image: texture_2d<f32>, filtering: sampler, point: vec2f) -> vec4f {
  return textureSampleGrad(image, filtering, point, dpdx(point), dpdy(point));
}

fn place(texturePoint: vec2f) {
  vertexInputs.position = vec3f(texturePoint - 0.5, 0.0);
  vertexStage();
}

// Its place in pixels, and its clip W.
fn cornerAt(texturePoint: vec2f) -> vec3f {
  place(texturePoint);
  let clip = vertexOutputs.position;
  return vec3f((clip.xy / clip.w * 0.5 + 0.5) * uniforms.splatView.xy, clip.w);
}

fn isCovered(point: vec2f) -> f32 {
  return f32(all(point >= vec2f(0.0)) & all(point < vec2f(1.0)));
}

// The samples lie in the standard pattern.
fn coverageAt(point: vec2f) -> f32 {
  let way = uniforms.splatView.w;
  if (way == 0.0) { return isCovered(point); }
  let steep = slopes * vec2f(0.125, 0.375 * way);
  let shallow = slopes * vec2f(0.375, -0.125 * way);
  return 0.25 * (isCovered(point + steep) + isCovered(point - steep) + isCovered(point + shallow) + isCovered(point - shallow));
}

fn isHidden(pixel: vec2f) -> bool {
  let clip = vertexOutputs.position;
  let solid = inMetres(storedDepth(pixel / uniforms.splatView.xy * fullSize()));
  return clip.z < 0.0 || clip.z > clip.w || solid < abs(vertexOutputs.viewPoint.z);
}

// A sum that wraps is put back in the upper half of the range, which is far brighter than white.
fn addLight(at: u32, amount: f32) {
  let units = u32(clamp(amount, 0.0, 32768.0) * LIGHT_UNITS + 0.5);
  if (units > 0u && atomicAdd(&light[at], units) > ~units) { atomicOr(&light[at], 1u << 31u); }
}

fn splatPixel(pixel: vec2u, texturePoint: vec2f) {
  let coverage = coverageAt(texturePoint);
  if (coverage == 0.0) { return; }
  place(texturePoint);
  if (isHidden(vec2f(pixel) + 0.5)) { return; }
  fragmentInputs = vertexOutputs;
  isDiscarded = false;
  fragmentStage();
  if (isDiscarded) { return; }
  let at = 3u * (pixel.y * u32(uniforms.splatView.x) + pixel.x);
  let color = fragmentOutputs.color.rgb * coverage;
  addLight(at, color.r);
  addLight(at + 1u, color.g);
  addLight(at + 2u, color.b);
}

// Added light needs no order, so slots go to whoever asks first.
fn keepAsQuad(start: u32) {
  let to = HEADER_WORDS + atomicAdd(&quads[COUNT_WORD], 1u) * RECORD_WORDS;
  for (var word = 0u; word < RECORD_WORDS; word++) {
    atomicStore(&quads[to + word], records[start + word]);
  }
}

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(global_invocation_id) item: vec3u) {
  if (item.x >= records[COUNT_WORD]) { return; }
  let start = HEADER_WORDS + item.x * RECORD_WORDS;
  loadRecord(start);
  let origin = cornerAt(vec2f(0.0));
  let across = cornerAt(vec2f(1.0, 0.0)) - origin;
  let up = cornerAt(vec2f(0.0, 1.0)) - origin;
  let span = abs(across) + abs(up);
  if (origin.z + span.z < 0.0) { return; }
  // With next to no depth, a quad is a parallelogram on screen.
  if (!(max(span.x, span.y) <= uniforms.splatView.z && span.z < 0.03 * origin.z)) {
    keepAsQuad(start);
    return;
  }
  let area = across.x * up.y - across.y * up.x;
  if (area == 0.0) { return; }
  slopes = mat2x2f(up.y, -across.y, -up.x, across.x) * (1.0 / area);

  let center = origin.xy + 0.5 * (across.xy + up.xy);
  let reach = 0.5 * span.xy + 0.375 * abs(uniforms.splatView.w);
  let first = vec2u(clamp(ceil(center - reach - 0.5), vec2f(0.0), uniforms.splatView.xy));
  let end = vec2u(clamp(floor(center + reach + 0.5), vec2f(0.0), uniforms.splatView.xy));
  for (var y = first.y; y < end.y; y++) {
    for (var x = first.x; x < end.x; x++) {
      splatPixel(vec2u(x, y), slopes * (vec2f(vec2u(x, y)) + 0.5 - origin.xy));
    }
  }
}
