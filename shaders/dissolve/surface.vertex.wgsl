// Three texels for each vertex: its rest position, its reach and its offset, with its rest normal in their alphas.
var dissolveVertices: texture_2d<f32>;
// The number of the part's first vertex, the noise's frequency, and 0 while the texture is out of date.
uniform dissolvePart: vec4f;
varying vDissolveRest: vec3f;
varying vDissolveReach: vec3f;
#ifdef DISSOLVE_TEXTURE
varying vDissolveNormal: vec3f;
#endif

fn dissolveTexel(which: u32) -> vec4f {
  let at = 3u * (u32(uniforms.dissolvePart.x) + vertexInputs.vertexIndex) + which;
  let width = textureDimensions(dissolveVertices).x;
  return textureLoad(dissolveVertices, vec2u(at % width, at / width), 0);
}

// Returns how far the vertex is moved, in the world.
fn dissolveVertex() -> vec3f {
  let rest = dissolveTexel(0u);
  let reach = dissolveTexel(1u);
  let offset = dissolveTexel(2u);
  vertexOutputs.vDissolveRest = rest.xyz * uniforms.dissolvePart.y;
  vertexOutputs.vDissolveReach = reach.xyz;
#ifdef DISSOLVE_TEXTURE
  vertexOutputs.vDissolveNormal = vec3f(rest.w, reach.w, offset.w);
#endif
  return offset.xyz * uniforms.dissolvePart.z;
}
