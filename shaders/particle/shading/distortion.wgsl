#ifdef DISTORTION
// The strength as a share of the view's width and height, where the clip point's w is 1.
uniform bendReach: vec2f;
// How far the pattern has scrolled, and the ripples' scale and how far they have risen.
uniform bendMotion: vec4f;
#ifdef DISTORTION_TEXTURE
var bendImage: texture_2d<f32>;
var bendImageSampler: sampler;
#endif

// From −1 to 1, along the screen's axes.
fn bendDirection() -> vec2f {
  let point = fragmentInputs.texturePoint;
#ifdef DISTORTION_TEXTURE
  let slope = (textureSample(bendImage, bendImageSampler, point + uniforms.bendMotion.xy).xy * 255.0 - 128.0) / 127.0;
  // The map turns with the particle.
  let axes = transpose(mat2x2f(dpdx(point), dpdy(point)));
  return slope.x * axes[0] / max(length(axes[0]), 1e-9) + slope.y * axes[1] / max(length(axes[1]), 1e-9);
#else
  let rising = vec3f((point + uniforms.bendMotion.xy) * uniforms.bendMotion.z, 0.0) + vec3f(0.0, -1.0, 0.5) * uniforms.bendMotion.w;
  return 2.5 * vec2f(dissolveOctave(rising + 0.37), dissolveOctave(rising + 17.71));
#endif
}

fn bendOffset(alpha: f32) -> vec2f {
  let offset = bendDirection() * alpha * uniforms.bendReach / fragmentInputs.clipPoint.z;
  // What stands in front of the particle must not be pulled into it.
  return offset * step(0.0, gapAt(screenPoint() + offset));
}
#endif
