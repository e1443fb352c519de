// One quad for each segment: position.x picks the end, and position.y the edge.
attribute vec3 position;
attribute vec4 tailPlace;
attribute vec4 tailHeading;
attribute vec4 tailTint;
attribute vec4 headPlace;
attribute vec4 headHeading;
attribute vec4 headTint;
#ifdef DISSOLVE
attribute vec4 dissolveAtEnds;
#endif

void main() {
  bool atHead = position.x > 0.0;
  vec4 placeAndWidth = atHead ? headPlace : tailPlace;
  vec4 tangentAndU = atHead ? headHeading : tailHeading;
  vec4 tint = atHead ? headTint : tailTint;

  vec3 center = (view * vec4(placeAndWidth.xyz, 1.0)).xyz;
  vec3 outward = unitOr(cross(fromWorld(tangentAndU.xyz), sightThrough(center)), vec3(0.0)) * position.y;
  placeCorner(center + outward * placeAndWidth.w, tint);
  texturePoint = vec2(tangentAndU.w, position.y + 0.5);
#ifdef LIT
  viewNormal = bulgeNormal(outward, center);
#endif
#ifdef DISSOLVE
  amountAndSeed = atHead ? dissolveAtEnds.zw : dissolveAtEnds.xy;
#endif
}
