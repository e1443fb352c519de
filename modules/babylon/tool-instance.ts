import type { Scene } from '@babylonjs/core/scene.js';
import type { Effect } from '../format/effect';
import { type ToolOptions, ToolHandle } from '../runtime/instance/tool-handle';
import type { BabylonTypes } from './api';
import { SceneAdapter } from './scene-adapter';

/** An instance for the editor and the commands, which have an effect in hand and no prefab. */
export class ToolInstance extends ToolHandle<BabylonTypes> {
  constructor(effect: Effect, scene: Scene, options: ToolOptions) {
    super(effect, SceneAdapter.of(scene).effects, options);
  }
}
