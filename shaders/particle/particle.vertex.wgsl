attribute position: vec3f;
attribute tint: vec4f;
#ifdef MESH
attribute uv: vec2f;
attribute color: vec4f;
#endif
#if defined(MESH) && defined(LIT)
attribute normal: vec3f;
#endif
#ifdef SHEET
attribute tile: vec3f;
#endif
#ifdef DISSOLVE
attribute dissolve: vec2f;
#endif

uniform pivot: vec3f;

@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  let origin = (uniforms.view * vec4f(particleCenter(), 1.0)).xyz;
#ifdef MESH
  let extent = particleSize();
  vertexOutputs.texturePoint = vertexInputs.uv;
#else
  let extent = limited(particleSize(), viewWidthAt(origin));
  vertexOutputs.texturePoint = vertexInputs.position.xy + 0.5;
#endif

  // A negative size flips the particle where it stands.
  let offset = turned(vertexInputs.position * extent + uniforms.pivot * abs(extent));
  placeCorner(origin + alongAxes(offset, origin), vertexInputs.tint);
#ifdef MESH
  vertexOutputs.particleColor *= vec4f(srgbToLinear(vertexInputs.color.rgb), vertexInputs.color.a);
#endif
#if defined(MESH) && defined(LIT)
  let normal = vertexInputs.normal * extent / max(extent * extent, vec3f(1e-12));
  vertexOutputs.viewNormal = normalize(alongAxes(turned(normal), origin));
#elif defined(LIT)
  vertexOutputs.viewNormal = bulgeNormal(alongAxes(turned(vertexInputs.position * sign(extent)), origin), origin);
#endif
#ifdef SHEET
  vertexOutputs.sheetTile = vertexInputs.tile;
#endif
#ifdef DISSOLVE
  vertexOutputs.amountAndSeed = vertexInputs.dissolve;
#endif
}
