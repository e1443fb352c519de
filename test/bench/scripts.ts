import { type Figure, workload } from './workload';

/** Changes to the workload: a built-in module, and then the text that does the same. */
const pairs: Record<string, [module: object, text: object]> = {
  'Force over Lifetime': [
    { forceOverLifetime: { x: 1, y: 2, z: 3, space: 'world' } },
    { script: { update: 'velocity += vec3(1, 2, 3) * dt' } },
  ],
  'Drag of Limit Velocity': [
    {
      limitVelocityOverLifetime: {
        limit: 1000,
        drag: 2,
        multiplyDragByParticleSize: false,
        multiplyDragByParticleVelocity: false,
      },
    },
    { script: { update: 'velocity *= max(0, 1 - 2 * dt)' } },
  ],
  Noise: [{ noise: { frequency: 0.5 } }, { script: { update: 'position += curl(position * 0.5) * dt' } }],
  'Size over Lifetime, as an expression': [
    {},
    { sizeOverLifetime: { size: { expression: `lerp(1, ${workload.endSize}, life)` } } },
  ],
};

/** `time` gives the milliseconds of a step with each of the changes. */
export async function scriptFigures(
  time: (sides: object[]) => number[] | Promise<number[]>,
  mostPairs = Infinity,
): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [name, sides] of Object.entries(pairs).slice(0, mostPairs)) {
    const [builtIn, written] = await time(sides);
    figures.push({ name: `${name}: the module, ms`, value: builtIn });
    figures.push({ name: '  the text, as a multiple of that', value: written / builtIn, limit: 1.2 });
  }
  return figures;
}
