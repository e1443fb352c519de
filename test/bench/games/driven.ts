/** Instances whose parameters a game sets in every frame. */
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { scatter } from './places';
import type { Load, Stage } from './stage';

/** With `differ`, each has its own variant, number, colour and node. Otherwise all keep the defaults. */
export async function driven(stage: Stage, options: { url: string; count: number; differ: boolean }): Promise<Load> {
  const { url, count, differ } = options;
  const prefab = await stage.load(url);
  await prefab.preload(count);
  const places = scatter(count);
  const targets = places.map((_, i) => new TransformNode(`target ${i}`, stage.scene));
  const instances = places.map((position, i) =>
    prefab.spawn(
      differ ? { position, variant: i % 2 ? 'ice' : undefined, parameters: { target: targets[i] } } : { position },
    ),
  );
  const color = { r: 1, g: 0.5, b: 0.25 };
  let frame = 0;
  return {
    frame() {
      for (let i = 0; i < count; i++) {
        const wave = Math.sin(i + frame / 30);
        targets[i].position.set(places[i][0] + wave, 2, places[i][2] + 1);
        if (!differ) continue;
        instances[i].set('power', 0.5 + wave / 2);
        color.g = 0.5 - wave / 2;
        if (i % 2 === 0) instances[i].set('glow', color);
      }
      frame++;
      stage.render();
    },
    alive() {
      if (!instances.every(({ radius }) => Number.isFinite(radius))) throw new Error('An instance lost its bounds.');
      return instances.reduce((sum, { alive }) => sum + alive, 0);
    },
  };
}
