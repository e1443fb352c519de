uniform sampler2D sprite;
uniform float intensity;

varying vec2 texturePoint;
varying vec4 particleColor;

// The result is premultiplied, so one blend state serves both modes: light that is only added covers nothing.
void main() {
#ifdef SHEET
  vec4 texel = sampleTile(sprite, sheetTile.xy, texturePoint);
#else
  vec4 texel = texture2D(sprite, texturePoint);
#endif
  vec4 color = texel * particleColor;
  vec3 light = color.rgb * intensity;
#ifdef GAMMA_TARGET
  light = linearToSrgb(light);
#endif
#ifdef ADDITIVE
  gl_FragColor = vec4(light * color.a, 0.0);
#else
  gl_FragColor = vec4(light * color.a, color.a);
#endif
}
