// One quad for each segment: position.x picks the end, and position.y the edge.
attribute position: vec3f;
attribute tailPlace: vec4f;
attribute tailHeading: vec4f;
attribute tailTint: vec4f;
attribute headPlace: vec4f;
attribute headHeading: vec4f;
attribute headTint: vec4f;

varying texturePoint: vec2f;
varying particleColor: vec4f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let atHead = vertexInputs.position.x > 0.0;
  let placeAndWidth = select(vertexInputs.tailPlace, vertexInputs.headPlace, atHead);
  let tangentAndU = select(vertexInputs.tailHeading, vertexInputs.headHeading, atHead);
  let tint = select(vertexInputs.tailTint, vertexInputs.headTint, atHead);

  let center = uniforms.view * vec4f(placeAndWidth.xyz, 1.0);
  let across = unitOr(cross(fromWorld(tangentAndU.xyz), sightThrough(center.xyz)), vec3f(0.0));
  vertexOutputs.position = uniforms.projection * (center + vec4f(across * placeAndWidth.w * vertexInputs.position.y, 0.0));
  vertexOutputs.texturePoint = vec2f(tangentAndU.w, vertexInputs.position.y + 0.5);
  vertexOutputs.particleColor = vec4f(srgbToLinear(tint.rgb), tint.a);
}
