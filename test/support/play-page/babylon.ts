/** What a test's game may use of Babylon.js. */
export { Camera } from '@babylonjs/core/Cameras/camera.js';
export { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
export { GlowLayer } from '@babylonjs/core/Layers/glowLayer.js';
export { HighlightLayer } from '@babylonjs/core/Layers/highlightLayer.js';
export { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
export { PointLight } from '@babylonjs/core/Lights/pointLight.js';
export { ColorCurves } from '@babylonjs/core/Materials/colorCurves.js';
export { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
export { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
export { MultiviewRenderTarget } from '@babylonjs/core/Materials/Textures/MultiviewRenderTarget.js';
export { RawTexture3D } from '@babylonjs/core/Materials/Textures/rawTexture3D.js';
export { Color3 } from '@babylonjs/core/Maths/math.color.js';
export { Plane } from '@babylonjs/core/Maths/math.plane.js';
export { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
export { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
export { litNodeMaterial } from './node-material';
import '@babylonjs/core/Engines/Extensions/engine.multiview.js';
import '@babylonjs/core/Rendering/outlineRenderer.js';
