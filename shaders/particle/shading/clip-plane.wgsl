#ifdef CLIPPLANE
uniform planeInView: vec4f;

fn clipByPlane() {
  if (dot(vec4f(fragmentInputs.viewPoint, 1.0), uniforms.planeInView) > 0.0) {
    discard;
  }
}
#endif
