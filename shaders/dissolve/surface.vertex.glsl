// Three texels for each vertex: its rest position, its reach and its offset, with its rest normal in their alphas.
uniform highp sampler2D dissolveVertices;
// The number of the part's first vertex, the noise's frequency, and 0 while the texture is out of date.
uniform vec4 dissolvePart;
varying vec3 vDissolveRest;
varying vec3 vDissolveReach;
#ifdef DISSOLVE_TEXTURE
varying vec3 vDissolveNormal;
#endif

vec4 dissolveTexel(int which) {
  int at = 3 * (int(dissolvePart.x) + gl_VertexID) + which;
  int width = textureSize(dissolveVertices, 0).x;
  return texelFetch(dissolveVertices, ivec2(at % width, at / width), 0);
}

// Returns how far the vertex is moved, in the world.
vec3 dissolveVertex() {
  vec4 rest = dissolveTexel(0);
  vec4 reach = dissolveTexel(1);
  vec4 offset = dissolveTexel(2);
  vDissolveRest = rest.xyz * dissolvePart.y;
  vDissolveReach = reach.xyz;
#ifdef DISSOLVE_TEXTURE
  vDissolveNormal = vec3(rest.w, reach.w, offset.w);
#endif
  return offset.xyz * dissolvePart.z;
}
