import type { Assets } from '../../../modules/assets/assets';
import { Pose } from '../../../modules/base/pose';
import type { ParticleSnapshot } from '../../../modules/compiler/inspect';
import type { Vector3 } from '../../../modules/fields/values';
import type { Effect } from '../../../modules/format/effect';
import { EffectMeshes } from '../../../modules/simulation/effect-meshes';
import { pointsIn, ridesOnBone } from '../../parameters/points';
import type { Crowd } from '../stage/fit-view';
import { pathExtremes, type PreviewPath } from './preview-path';
import { survey } from './survey';

const faintestAlpha = 0.15;
const strayShare = 0.03;
const mostFramed = 100_000;

type Framed = Pick<ParticleSnapshot, 'position' | 'size' | 'color'>;

/**
 * What to frame of an effect or of one system, from each place that it flies to. `copies` are the places of further
 * instances. Particles under the ground, all but faded or far astray do not pull the camera away from the rest.
 */
export async function crowdsOf(
  effect: Effect,
  assets: Assets,
  subject: 'effect' | number,
  path: PreviewPath,
  copies: readonly Vector3[] = [],
): Promise<Crowd[]> {
  const places = pathExtremes(path).flatMap(([x, y, z]) =>
    [[0, 0, 0], ...copies].map((place) => [place[0] + x, y, place[2] + z] as const),
  );
  const systems = await survey(effect, assets, subject, path);
  const flown = (parts: readonly Framed[]): Framed[] =>
    places.flatMap(([x, y, z]) =>
      parts.map((part) => ({ ...part, position: [part.position[0] + x, part.position[1] + y, part.position[2] + z] })),
    );
  const stride = Math.ceil((places.length * systems.flat().length) / mostFramed);
  const all = systems.map((own) => flown(own.filter((_, i) => i % stride === 0)));
  const inSight = all.map((own) => own.filter(({ position, color }) => position[1] >= 0 && color[3] > faintestAlpha));
  const framed = inSight.some((own) => own.length > 0) ? inSight : all;
  const meshes = subject === 'effect' ? new EffectMeshes(effect, assets).simulation : undefined;
  // Their handles have to be within reach.
  const points =
    subject === 'effect'
      ? effect.parameters.flatMap((each) => (ridesOnBone(effect, each) ? [] : pointsIn(each, each.default)))
      : [];
  const outline = [...(meshes?.outline(0, new Pose()) ?? []), ...points, ...(path.carrier?.outline ?? [])];
  const surfaces = flown(outline.map((position) => ({ position, size: [0, 0, 0], color: [1, 1, 1, 1] })));
  return [
    { particles: surfaces, strayShare: 0 },
    ...framed.map((particles) => ({ particles, strayShare: strayShare / places.length })),
  ];
}
