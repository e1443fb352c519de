/** What the renderer's and the scene's settings ask of a shader. */
import {
  type Camera,
  ColorManagement,
  type FogExp2,
  NoToneMapping,
  type Scene,
  SRGBTransfer,
  type ToneMapping,
  type WebGLRenderer,
} from 'three';
import { exp2, smoothstep } from '../../../shaders/language/math';
import { float, type Float } from '../../../shaders/language/scalars';
import type { Vec3 } from '../../../shaders/language/vectors';
import { fogShape } from '../../../shaders/particle/scene';
import type { Destination, Pass } from '../../../shaders/particle/shading';
import { lightingCode } from './lighting-code';

export interface ScenePass extends Pass {
  /** Equal for equal passes. */
  readonly key: string;
  readonly colorSpace: string;
  readonly toneMapping: ToneMapping;
  readonly isDepthReversed: boolean;
}

export type Passes = Readonly<Record<Exclude<Destination, 'overdraw'>, ScenePass>>;

/** As three's own materials have it. */
function fogShare({ z }: Vec3): Float {
  const [isExponential, near, far, density] = fogShape.parts;
  const thickness = z.mul(density);
  const exponential = float(1).sub(exp2(thickness.mul(thickness).mul(-Math.LOG2E)));
  return isExponential.greater(0).select(exponential, smoothstep(near, far, z.neg()));
}

export const isExponential = (fog: object): fog is FogExp2 => 'density' in fog;

export const usesLogDepth = ({ capabilities }: WebGLRenderer, camera?: Camera): boolean =>
  capabilities.logarithmicDepthBuffer && !(camera && 'isOrthographicCamera' in camera);

const known: Record<string, Passes[]> = {};

/** For the target that is bound, as the same object for the same. Only the canvas and a headset get three's tone mapping. */
export function passesOf(renderer: WebGLRenderer, scene: Scene, camera?: Camera): Passes {
  const target = renderer.getRenderTarget();
  const isShown = !target || ('isXRRenderTarget' in target && target.isXRRenderTarget);
  const colorSpace = isShown
    ? (target?.texture.colorSpace ?? renderer.outputColorSpace)
    : ColorManagement.workingColorSpace;
  const toneMapping = isShown ? renderer.toneMapping : NoToneMapping;
  const [hasFog, hasClipPlanes] = [!!scene.fog, renderer.clippingPlanes.length > 0];
  const { reversedDepthBuffer } = renderer.capabilities;
  const hasLogDepth = usesLogDepth(renderer, camera);
  const flags = 16 * toneMapping + 8 * +hasFog + 4 * +hasClipPlanes + 2 * +hasLogDepth + +reversedDepthBuffer;
  const passes = (known[colorSpace] ??= []);
  if (passes[flags]) return passes[flags];
  const hasOtherPrimaries = ColorManagement.getPrimaries(colorSpace) !== ColorManagement.getPrimaries('srgb');
  const passTo = (destination: Destination): ScenePass => ({
    destination,
    isGamma: ColorManagement.getTransfer(colorSpace) === SRGBTransfer,
    hasFog,
    hasLights: true,
    hasClipPlanes,
    hasLogDepth: destination === 'scene' && hasLogDepth,
    isMultiview: false,
    processesImage: toneMapping !== NoToneMapping || hasOtherPrimaries,
    fogShare,
    lightShare: (...light) => lightingCode.code.lightShare(...light),
    colorSpace,
    toneMapping,
    isDepthReversed: reversedDepthBuffer,
    key: ` ${destination} ${colorSpace} ${flags}`,
  });
  return (passes[flags] = { scene: passTo('scene'), layer: passTo('layer'), distortion: passTo('distortion') });
}
