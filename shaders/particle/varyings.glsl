// What every kind of geometry hands to the fragment stage.
varying vec2 texturePoint;
varying vec4 particleColor;
varying vec3 viewPoint;
#ifdef SCENE_DEPTH
varying vec3 clipPoint;
#endif
#ifdef LIT
varying vec3 viewNormal;
#endif
#ifdef SHEET
// Column and row from the bottom left, and how far the frame has run.
varying vec3 sheetTile;
#endif
#ifdef DISSOLVE
varying vec2 amountAndSeed;
#endif
