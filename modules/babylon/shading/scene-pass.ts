import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Destination, Pass } from '../../../shaders/particle/shading';
import { eyesOf } from './eyes';
import { processingDefinesOf } from './image-processing';
import { usesLogDepth } from './log-depth';

export interface ScenePass extends Pass {
  /** Equal for equal passes. */
  readonly key: string;
  readonly defines: string;
}

export const clipPlaneNames = [
  'clipPlane',
  'clipPlane2',
  'clipPlane3',
  'clipPlane4',
  'clipPlane5',
  'clipPlane6',
] as const;

const destinations: readonly Destination[] = ['scene', 'layer', 'distortion', 'overdraw'];
const passesByDefines: Record<string, ScenePass[]> = {};

/** What the scene now asks of a shader, as the same object for the same. A mirror sets a clip plane for its own pass alone. */
export function passOf(scene: Scene, destination: Destination): ScenePass {
  const { applyByPostProcess, isEnabled } = scene.imageProcessingConfiguration;
  const isGamma = !(applyByPostProcess && isEnabled);
  const hasFog = scene.fogEnabled && scene.fogMode !== Constants.FOGMODE_NONE;
  const hasLights = scene.lightsEnabled;
  let hasClipPlanes = false;
  for (let i = 0; i < clipPlaneNames.length; i++) hasClipPlanes ||= !!scene[clipPlaneNames[i]];
  const hasLogDepth = destination === 'scene' && usesLogDepth(scene);
  const isMultiview = !!eyesOf(scene.activeCamera);
  const defines = destination === 'scene' || destination === 'layer' ? processingDefinesOf(scene) : '';
  const flags = 32 * +isGamma + 16 * +hasFog + 8 * +hasLights + 4 * +hasClipPlanes + 2 * +hasLogDepth + +isMultiview;
  const index = 64 * destinations.indexOf(destination) + flags;
  return ((passesByDefines[defines] ??= [])[index] ??= {
    destination,
    isGamma,
    hasFog,
    hasLights,
    hasClipPlanes,
    hasLogDepth,
    isMultiview,
    processesImage: defines !== '',
    defines,
    key: ` ${index}${defines}`,
  });
}
