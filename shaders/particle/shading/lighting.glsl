#ifdef LIT
// Four entries a light, in view space. The first's w is its kind: 0 hemispheric, 1 directional, 2 point, 3 spot.
//   0: where it is, or the way to it   1: colour, and range
//   2: ground colour, or a spot's axis   3: a spot's least cosine, and its exponent
uniform vec4 sceneLights[32];
uniform vec2 countAndWrap;

vec3 lightFrom(int first, vec3 normal) {
  vec4 place = sceneLights[first];
  vec4 color = sceneLights[first + 1];
  vec3 extra = sceneLights[first + 2].xyz;
  if (place.w < 0.5) return mix(extra, color.rgb, dot(normal, place.xyz) * 0.5 + 0.5);

  vec3 toLight = place.xyz;
  float reach = 1.0;
  if (place.w > 1.5) {
    float span = max(distance(place.xyz, viewPoint), 1e-6);
    toLight = (place.xyz - viewPoint) / span;
    reach = max(1.0 - span / color.w, 0.0);
    reach *= reach;
  }
  if (place.w > 2.5) {
    vec4 cone = sceneLights[first + 3];
    float cosine = -dot(toLight, extra);
    reach *= smoothstep(cone.x, mix(cone.x, 1.0, 0.2), cosine) * pow(max(cosine, 1e-6), cone.y);
  }
  return color.rgb * reach * clamp((dot(normal, toLight) + countAndWrap.y) / (1.0 + countAndWrap.y), 0.0, 1.0);
}

vec3 sceneLight() {
  vec3 normal = normalize(viewNormal);
#ifdef MESH
  normal = faceforward(normal, viewPoint, normal);
#endif
  vec3 sum = vec3(0.0);
  for (int i = 0; i < int(countAndWrap.x); i++) sum += lightFrom(4 * i, normal);
  return sum;
}
#endif
