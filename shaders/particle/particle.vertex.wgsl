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
#endif
#ifdef CROPPED
  let corner = croppedCorner(
    vertexInputs.position,
#ifdef SHEET
    round(vertexInputs.tile.xy),
#else
    vec2f(0.0),
#endif
    origin + alongAxes(turned(uniforms.pivot * abs(extent)), origin),
    alongAxes(turned(vec3f(extent.x, 0.0, 0.0)), origin),
    alongAxes(turned(vec3f(0.0, extent.y, 0.0)), origin));
#else
  let corner = vertexInputs.position;
#endif
#ifdef QUAD
  vertexOutputs.texturePoint = corner.xy + 0.5;
#endif

  // A negative size flips the particle where it stands.
  let offset = turned(corner * extent + uniforms.pivot * abs(extent));
  placeCorner(origin + alongAxes(offset, origin), vertexInputs.tint);
#ifdef MESH
  vertexOutputs.particleColor *= vec4f(srgbToLinear(vertexInputs.color.rgb), vertexInputs.color.a);
#endif
#if defined(MESH) && defined(LIT)
  let normal = vertexInputs.normal * extent / max(extent * extent, vec3f(1e-12));
  vertexOutputs.viewNormal = normalize(alongAxes(turned(normal), origin));
#elif defined(LIT)
  vertexOutputs.viewNormal = bulgeNormal(alongAxes(turned(corner * sign(extent)), origin), origin);
#endif
#ifdef SHEET
  vertexOutputs.sheetTile = vertexInputs.tile;
#endif
#ifdef DISSOLVE
  vertexOutputs.amountAndSeed = vertexInputs.dissolve;
#endif
}
