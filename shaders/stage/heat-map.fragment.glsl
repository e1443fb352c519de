// The picture in grey, with each shaded pixel coloured by its count. The legend's colours are a doubling apart.
uniform sampler2D textureSampler;
uniform highp sampler2D counts;
uniform vec4 legend[8];
varying vec2 vUV;

void main() {
  float grey = dot(texture2D(textureSampler, vUV).rgb, vec3(0.1));
  float count = texture2D(counts, vUV).r;
  float level = clamp(log2(max(count, 1.0)), 0.0, 6.999);
  vec4 heat = mix(legend[int(level)], legend[int(level) + 1], fract(level));
  gl_FragColor = count > 0.5 ? heat : vec4(vec3(grey), 1.0);
}
