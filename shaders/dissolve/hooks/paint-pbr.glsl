if (dissolveState.x > 0.0) {
  finalColor.rgb = dissolvePaint(finalColor.rgb, dissolveAt);
}
