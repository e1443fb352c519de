attribute vec3 position;
attribute vec4 tint;
#ifdef MESH
attribute vec2 uv;
attribute vec4 color;
#endif
#if defined(MESH) && defined(LIT)
attribute vec3 normal;
#endif
#ifdef SHEET
attribute vec3 tile;
#endif
#ifdef DISSOLVE
attribute vec2 dissolve;
#endif

uniform vec3 pivot;

void main() {
  vec3 origin = (view * vec4(particleCenter(), 1.0)).xyz;
#ifdef MESH
  vec3 extent = particleSize();
  texturePoint = uv;
#else
  vec3 extent = limited(particleSize(), viewWidthAt(origin));
  texturePoint = position.xy + 0.5;
#endif

  // A negative size flips the particle where it stands.
  vec3 offset = turned(position * extent + pivot * abs(extent));
  placeCorner(origin + alongAxes(offset, origin), tint);
#ifdef MESH
  particleColor *= vec4(srgbToLinear(color.rgb), color.a);
#endif
#if defined(MESH) && defined(LIT)
  viewNormal = normalize(alongAxes(turned(normal * extent / max(extent * extent, 1e-12)), origin));
#elif defined(LIT)
  viewNormal = bulgeNormal(alongAxes(turned(position * sign(extent)), origin), origin);
#endif
#ifdef SHEET
  sheetTile = tile;
#endif
#ifdef DISSOLVE
  amountAndSeed = dissolve;
#endif
}
