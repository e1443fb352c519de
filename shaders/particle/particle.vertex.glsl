attribute vec3 position;
attribute vec4 tint;
#ifdef MESH
attribute vec2 uv;
#endif
#ifdef SHEET
attribute vec3 tile;
varying vec3 sheetTile;
#endif

uniform vec3 pivot;

varying vec2 texturePoint;
varying vec4 particleColor;

void main() {
  vec4 origin = view * vec4(particleCenter(), 1.0);
#ifdef MESH
  vec3 extent = particleSize();
  texturePoint = uv;
#else
  vec3 extent = limited(particleSize(), viewWidthAt(origin.xyz));
  texturePoint = position.xy + 0.5;
#endif

  // A negative size flips the particle where it stands.
  vec3 offset = turned(position * extent + pivot * abs(extent));
  gl_Position = projection * (origin + vec4(alongAxes(offset, origin.xyz), 0.0));
  particleColor = vec4(srgbToLinear(tint.rgb), tint.a);
#ifdef SHEET
  sheetTile = tile;
#endif
}
