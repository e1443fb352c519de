import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type EffectPrefab, loadEffect } from 'kunai-vfx';
import ultimateEffect from 'kunai-vfx/presets/ultimate.vfx';
import { addShake } from './shake';

const variants: Partial<Record<string, 'fire' | 'ice' | 'poison'>> = {
  Digit1: 'fire',
  Digit2: 'ice',
  Digit3: 'poison',
};
/** Between two of the intruders, where neither hides it. */
const position = new Vector3(0.8, 0, 0.5);
const secondsToFullPower = 1.5;

/** Holding 1, 2 or 3 charges the spell, and letting go sets it off. Held for 2 s, it goes off by itself. */
export async function addUltimate(
  scene: Scene,
  strike: (centre: Vector3, radius: number) => void,
): Promise<EffectPrefab> {
  const prefab = await loadEffect(ultimateEffect, scene);
  const shake = addShake(scene.activeCamera as TargetCamera);
  let charging: { key: string; release(): void } | undefined;

  addEventListener('keydown', ({ code, repeat }) => {
    const variant = variants[code];
    if (!variant || repeat || charging) return;
    let power = 0;
    const spell = prefab.spawn({ position, scale: 0.55, variant, parameters: { power } });
    const growth = scene.onBeforeRenderObservable.add(() => {
      power = Math.min(1, power + scene.getEngine().getDeltaTime() / 1000 / secondsToFullPower);
      spell.set('power', power);
    });
    function endCharge(): void {
      growth.remove();
      if (charging === charge) charging = undefined;
    }
    const charge = { key: code, release: () => (endCharge(), spell.signal('impact')) };
    charging = charge;
    spell.onCue(({ name, data }) => {
      shake((data as { shake: number }).shake * (0.4 + 0.6 * power));
      if (name === 'settle') spell.signal('aftermath');
      if (name !== 'boom') return;
      endCharge();
      strike(position, 1.3 + 2 * power);
    });
  });
  addEventListener('keyup', ({ code }) => code === charging?.key && charging.release());
  return prefab;
}
