// The standard material works in gamma space.
if (dissolveState.x > 0.0) {
  color.rgb = toGammaSpace(dissolvePaint(toLinearSpace(max(color.rgb, 0.0)), dissolveAt));
}
