uniform sampler2D sprite;

vec4 spriteTexel() {
#ifdef SHEET
  return sampleTile(sprite, sheetTile.xy, texturePoint);
#else
  return texture2D(sprite, texturePoint);
#endif
}
