// One quad for each segment: position.x picks the end, and position.y the edge.
attribute vec3 position;
attribute vec4 tailPlace;
attribute vec4 tailHeading;
attribute vec4 tailTint;
attribute vec4 headPlace;
attribute vec4 headHeading;
attribute vec4 headTint;

varying vec2 texturePoint;
varying vec4 particleColor;

void main() {
  bool atHead = position.x > 0.0;
  vec4 placeAndWidth = atHead ? headPlace : tailPlace;
  vec4 tangentAndU = atHead ? headHeading : tailHeading;
  vec4 tint = atHead ? headTint : tailTint;

  vec4 center = view * vec4(placeAndWidth.xyz, 1.0);
  vec3 across = unitOr(cross(fromWorld(tangentAndU.xyz), sightThrough(center.xyz)), vec3(0.0));
  gl_Position = projection * (center + vec4(across * placeAndWidth.w * position.y, 0.0));
  texturePoint = vec2(tangentAndU.w, position.y + 0.5);
  particleColor = vec4(srgbToLinear(tint.rgb), tint.a);
}
