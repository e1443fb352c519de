attribute position: vec3f;
varying screenPoint: vec2f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  vertexOutputs.screenPoint = vertexInputs.position.xy * 0.5 + 0.5;
  vertexOutputs.position = vec4f(vertexInputs.position.xy, 0.5, 1.0);
}
