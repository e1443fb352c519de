#ifdef CLIPPLANE
uniform vec4 planeInView;

void clipByPlane() {
  if (dot(vec4(viewPoint, 1.0), planeInView) > 0.0) discard;
}
#endif
