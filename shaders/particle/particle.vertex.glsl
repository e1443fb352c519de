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
#endif
#ifdef CROPPED
  vec3 corner = croppedCorner(
    position,
#ifdef SHEET
    round(tile.xy),
#else
    vec2(0.0),
#endif
    origin + alongAxes(turned(pivot * abs(extent)), origin),
    alongAxes(turned(vec3(extent.x, 0.0, 0.0)), origin),
    alongAxes(turned(vec3(0.0, extent.y, 0.0)), origin));
#else
  vec3 corner = position;
#endif
#ifdef QUAD
  texturePoint = corner.xy + 0.5;
#endif

  // A negative size flips the particle where it stands.
  vec3 offset = turned(corner * extent + pivot * abs(extent));
  placeCorner(origin + alongAxes(offset, origin), tint);
#ifdef MESH
  particleColor *= vec4(srgbToLinear(color.rgb), color.a);
#endif
#if defined(MESH) && defined(LIT)
  viewNormal = normalize(alongAxes(turned(normal * extent / max(extent * extent, 1e-12)), origin));
#elif defined(LIT)
  viewNormal = bulgeNormal(alongAxes(turned(corner * sign(extent)), origin), origin);
#endif
#ifdef SHEET
  sheetTile = tile;
#endif
#ifdef DISSOLVE
  amountAndSeed = dissolve;
#endif
}
