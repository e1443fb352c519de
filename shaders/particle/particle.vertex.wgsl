attribute position: vec3f;
attribute tint: vec4f;
#ifdef MESH
attribute uv: vec2f;
#endif
#ifdef SHEET
attribute tile: vec3f;
varying sheetTile: vec3f;
#endif

uniform pivot: vec3f;

varying texturePoint: vec2f;
varying particleColor: vec4f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let origin = uniforms.view * vec4f(particleCenter(), 1.0);
#ifdef MESH
  let extent = particleSize();
  vertexOutputs.texturePoint = vertexInputs.uv;
#else
  let extent = limited(particleSize(), viewWidthAt(origin.xyz));
  vertexOutputs.texturePoint = vertexInputs.position.xy + 0.5;
#endif

  // A negative size flips the particle where it stands.
  let offset = turned(vertexInputs.position * extent + uniforms.pivot * abs(extent));
  vertexOutputs.position = uniforms.projection * (origin + vec4f(alongAxes(offset, origin.xyz), 0.0));
  vertexOutputs.particleColor = vec4f(srgbToLinear(vertexInputs.tint.rgb), vertexInputs.tint.a);
#ifdef SHEET
  vertexOutputs.sheetTile = vertexInputs.tile;
#endif
}
