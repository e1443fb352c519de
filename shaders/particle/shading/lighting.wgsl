#ifdef LIT
// Four entries a light, in view space. The first's w is its kind: 0 hemispheric, 1 directional, 2 point, 3 spot.
//   0: where it is, or the way to it   1: colour, and range
//   2: ground colour, or a spot's axis   3: a spot's least cosine, and its exponent
uniform sceneLights: array<vec4f, 32>;
uniform countAndWrap: vec2f;

fn lightFrom(first: i32, normal: vec3f) -> vec3f {
  let place = uniforms.sceneLights[first];
  let color = uniforms.sceneLights[first + 1];
  let extra = uniforms.sceneLights[first + 2].xyz;
  if (place.w < 0.5) { return mix(extra, color.rgb, dot(normal, place.xyz) * 0.5 + 0.5); }

  var toLight = place.xyz;
  var reach = 1.0;
  if (place.w > 1.5) {
    let span = max(distance(place.xyz, fragmentInputs.viewPoint), 1e-6);
    toLight = (place.xyz - fragmentInputs.viewPoint) / span;
    reach = saturate(1.0 - span / color.w);
    reach *= reach;
  }
  if (place.w > 2.5) {
    let cone = uniforms.sceneLights[first + 3];
    let cosine = -dot(toLight, extra);
    reach *= smoothstep(cone.x, mix(cone.x, 1.0, 0.2), cosine) * pow(max(cosine, 1e-6), cone.y);
  }
  let wrap = uniforms.countAndWrap.y;
  return color.rgb * reach * saturate((dot(normal, toLight) + wrap) / (1.0 + wrap));
}

fn sceneLight() -> vec3f {
  var normal = normalize(fragmentInputs.viewNormal);
#ifdef MESH
  normal = faceForward(normal, fragmentInputs.viewPoint, normal);
#endif
  var sum = vec3f(0.0);
  for (var i = 0; i < i32(uniforms.countAndWrap.x); i++) {
    sum += lightFrom(4 * i, normal);
  }
  return sum;
}
#endif
