import type { Camera, Light, Scene, Texture, WebGLRenderer } from 'three';
import type { ParticleLight } from '../runtime/adapter';
import type { Draw } from '../runtime/draws/draw';
import type { SceneEffects } from '../runtime/scene-effects';
import type { Materials } from './shading/materials';
import type { Passes } from './shading/pass';

/** What a scene's draws share. */
export interface Stage {
  readonly scene: Scene;
  readonly renderer: WebGLRenderer;
  readonly effects: SceneEffects;
  readonly materials: Materials;
  /** The batcher's, as the shaders read it. */
  readonly table: Texture;
  /** Those of the latest render. */
  readonly passes: Passes;
  readonly gameLights: readonly Light[];
  readonly particleLights: readonly ParticleLight[];
  /** Starts compiling the extra passes that a draw needs, and says whether they are ready. */
  hasPassesFor(needs: Draw['needs']): boolean;
}

/** The extra passes of one view. */
export interface ViewPasses {
  /** Metres along the view axis, for each pixel of the target being drawn. */
  readonly sceneDepth: Texture;
  /** Call it just before a draw in the picture that reads `sceneDepth`. */
  readDepth(isOpaque: boolean): void;
}

/** One render of the scene. A mirror's may run in the middle of another. */
export interface View {
  readonly stage: Stage;
  /** Of an array camera, the one that is being drawn. */
  camera: Camera;
  readonly passes: Passes;
  extra: ViewPasses | undefined;
  /** How many of its meshes have yet to be drawn. */
  waiting: number;
}
