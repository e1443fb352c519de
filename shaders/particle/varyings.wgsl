// What every kind of geometry hands to the fragment stage.
varying texturePoint: vec2f;
varying particleColor: vec4f;
varying viewPoint: vec3f;
#ifdef SCENE_DEPTH
varying clipPoint: vec3f;
#endif
#ifdef LIT
varying viewNormal: vec3f;
#endif
#ifdef SHEET
// Column and row from the bottom left, and how far the frame has run.
varying sheetTile: vec3f;
#endif
#ifdef DISSOLVE
varying amountAndSeed: vec2f;
#endif
