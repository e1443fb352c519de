#ifdef CAMERA_FADE
uniform vec2 nearAndFade;

// By depth along the view axis. Distance from the camera would fade the middle of the screen and spare its edges.
float cameraFade() {
  return clamp((abs(viewPoint.z) - nearAndFade.x) / nearAndFade.y, 0.0, 1.0);
}
#endif
