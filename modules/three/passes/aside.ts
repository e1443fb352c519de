import {
  type Camera,
  Color,
  Group,
  type Object3D,
  type PerspectiveCamera,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import type { BlitSource } from '../../runtime/passes/blit';
import { passCamera } from '../cameras';

export interface LeftPass extends BlitSource {
  readonly target: WebGLRenderTarget | null;
}

const meshes = new Group();
const [viewport, clearColor] = [new Vector4(), new Color()];

/** Leaves the render that is under way for the time of `work`, as three's own mirrors do. */
export function aside(renderer: WebGLRenderer, camera: Camera, work: (pass: LeftPass) => void): void {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const { autoClear, sortObjects, xr, info } = renderer;
  const [isXr, resetsInfo, clearAlpha] = [xr.enabled, info.autoReset, renderer.getClearAlpha()];
  const [target, face, level] = [
    renderer.getRenderTarget(),
    renderer.getActiveCubeFace(),
    renderer.getActiveMipmapLevel(),
  ];
  const ofArray = (camera as PerspectiveCamera).viewport;
  const { x, y, width, height } = ofArray ?? renderer.getCurrentViewport(viewport);
  renderer.getClearColor(clearColor);
  renderer.autoClear = renderer.sortObjects = xr.enabled = info.autoReset = false;
  renderer.setClearColor(0, 0);
  try {
    work({ gl, framebuffer: gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING), target, x, y, width, height });
  } finally {
    Object.assign(renderer, { autoClear, sortObjects });
    [xr.enabled, info.autoReset] = [isXr, resetsInfo];
    renderer.setRenderTarget(target, face, level);
    renderer.setClearColor(clearColor, clearAlpha);
    if (ofArray) renderer.state.viewport(ofArray);
  }
}

/** In their order, on nothing. */
export function drawInto(renderer: WebGLRenderer, target: WebGLRenderTarget, list: Object3D[]): void {
  renderer.setRenderTarget(target);
  renderer.clear(true, false, false);
  meshes.children = list;
  renderer.render(meshes, passCamera);
  meshes.children = [];
}
