attribute position: vec3f;
uniform world: mat4x4f;
uniform viewProjection: mat4x4f;
varying place: vec2f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let point = uniforms.world * vec4f(vertexInputs.position, 1.0);
  vertexOutputs.place = point.xz;
  vertexOutputs.position = uniforms.viewProjection * point;
}
