// Each pixel shows the picture at an offset, given as a share of the view.
uniform sampler2D textureSampler;
uniform sampler2D offsets;
varying vec2 vUV;

void main() {
  gl_FragColor = texture2D(textureSampler, vUV + texture2D(offsets, vUV).xy);
}
