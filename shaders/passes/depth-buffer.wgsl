// The depth buffer of the scene's opaque things, in metres along the view axis, for any projection.
var depthBuffer: texture_depth_2d;
uniform projection: mat4x4f;

fn fullSize() -> vec2f {
  return vec2f(textureDimensions(depthBuffer));
}

fn storedDepth(pixel: vec2f) -> f32 {
  return textureLoad(depthBuffer, vec2i(pixel), 0);
}

fn inMetres(z: f32) -> f32 {
  let p = uniforms.projection;
  return min(abs((p[3][2] - z * p[3][3]) / (z * p[2][3] - p[2][2])), 1e9);
}
