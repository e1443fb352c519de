// One quad for each segment: position.x picks the end, and position.y the edge.
attribute position: vec3f;
attribute tailPlace: vec4f;
attribute tailHeading: vec4f;
attribute tailTint: vec4f;
attribute headPlace: vec4f;
attribute headHeading: vec4f;
attribute headTint: vec4f;
#ifdef DISSOLVE
attribute dissolveAtEnds: vec4f;
#endif

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let atHead = vertexInputs.position.x > 0.0;
  let placeAndWidth = select(vertexInputs.tailPlace, vertexInputs.headPlace, atHead);
  let tangentAndU = select(vertexInputs.tailHeading, vertexInputs.headHeading, atHead);
  let tint = select(vertexInputs.tailTint, vertexInputs.headTint, atHead);

  let center = (uniforms.view * vec4f(placeAndWidth.xyz, 1.0)).xyz;
  let outward = unitOr(cross(fromWorld(tangentAndU.xyz), sightThrough(center)), vec3f(0.0)) * vertexInputs.position.y;
  placeCorner(center + outward * placeAndWidth.w, tint);
  vertexOutputs.texturePoint = vec2f(tangentAndU.w, vertexInputs.position.y + 0.5);
#ifdef LIT
  vertexOutputs.viewNormal = bulgeNormal(outward, center);
#endif
#ifdef DISSOLVE
  vertexOutputs.amountAndSeed = select(vertexInputs.dissolveAtEnds.xy, vertexInputs.dissolveAtEnds.zw, atHead);
#endif
}
