#ifdef CAMERA_FADE
uniform nearAndFade: vec2f;

// By depth along the view axis. Distance from the camera would fade the middle of the screen and spare its edges.
fn cameraFade() -> f32 {
  return saturate((abs(fragmentInputs.viewPoint.z) - uniforms.nearAndFade.x) / uniforms.nearAndFade.y);
}
#endif
