// Turns the depth buffer into metres along the view axis, for any projection.
var source: texture_depth_2d;
uniform projection: mat4x4f;
varying screenPoint: vec2f;

@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  let z = textureLoad(source, vec2i(fragmentInputs.screenPoint * vec2f(textureDimensions(source))), 0);
  let p = uniforms.projection;
  let depth = abs((p[3][2] - z * p[3][3]) / (z * p[2][3] - p[2][2]));
  fragmentOutputs.color = vec4f(min(depth, 1e9), 0.0, 0.0, 1.0);
}
