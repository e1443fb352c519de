import loot from 'kunai-vfx/presets/loot.vfx';
import { loadEffect, updateEffects } from 'kunai-vfx/three';
import { type Object3D, type Scene, Vector3, type WebGLRenderer } from 'three';

export async function play(scene: Scene, renderer: WebGLRenderer, player: Object3D) {
  const prefab = await loadEffect(loot, scene, { renderer });
  const instance = prefab.spawn({ position: new Vector3(), parameters: { player } });
  instance.root.rotateY(1);
  // @ts-expect-error It has no such parameter.
  instance.set('plaeyr', player);
  updateEffects(scene, 1 / 60);
}
