import { withDrawnSizes } from '../../../modules/authoring/drawn-sizes';
import { editorWorld } from '../../../modules/authoring/editor-world';
import { Pose } from '../../../modules/base/pose';
import { isEmptyParent } from '../../../modules/compiler/nesting/groups';
import { allSystems, type Effect, mapSystems } from '../../../modules/format/effect';
import type { Assets } from '../../../modules/assets/assets';
import { EffectSimulation } from '../../../modules/simulation/effect-simulation';
import type { ParticleSnapshot } from '../../../modules/compiler/inspect';
import { renderModeOf } from '../../../modules/stack/render-modes/render-modes';
import { type PathPose, pathPose, type PreviewPath } from './preview-path';
import { firstPassSeconds } from './timing';

const particleBudget = 20_000;
const stepBudget = 360;
const moments = [0.1, 0.25, 0.5, 0.75, 1];
const bulkShare = 0.9;
const leastWidth = 1;
const atOrigin: PathPose = { position: [0, 0, 0], heading: 0 };
/** Steps after a system's first birth, since a flash may fall between the moments. */
const earlyAges = [2, 6, 18];

/** A flat particle is framed by four points of its rim, since a ball would reach far above and below it. */
function rimOf(particle: ParticleSnapshot): ParticleSnapshot[] {
  const [x, y, z] = particle.position;
  const radius = Math.max(...particle.size.map(Math.abs)) / 2;
  const places = [
    [x - radius, y, z],
    [x + radius, y, z],
    [x, y, z - radius],
    [x, y, z + radius],
  ] as const;
  return places.map((position) => ({ ...particle, position, size: [0, 0, 0] }));
}

/**
 * The particles of each system, or of one, from several moments. It is cheap for any effect: where to aim the camera.
 * On a `path`, they are measured from the path's place at that moment.
 */
export async function survey(
  effect: Effect,
  assets: Assets,
  subject: 'effect' | number,
  path?: PreviewPath,
): Promise<ParticleSnapshot[][]> {
  const share = Math.ceil(particleBudget / allSystems(effect).length);
  const thinned = mapSystems(effect, (system) => ({
    ...system,
    main: { ...system.main, maxParticles: Math.min(system.main.maxParticles, share) },
  }));
  const steps = Math.min(Math.ceil(firstPassSeconds(effect) / effect.step), stepBudget);
  const looks = new Set(moments.map((moment) => Math.ceil(moment * steps)));
  let [seconds, now] = [0, path ? pathPose(path, 0) : atOrigin];
  const locate = (pose: Pose): void => {
    if (path?.carrier) pose.setMatrix(path.carrier.foresee(seconds, now).m);
    else
      pose.copy(Pose.of({ position: now.position, rotation: [0, (now.heading * 180) / Math.PI, 0], scale: [1, 1, 1] }));
  };
  const fromEffect = (particle: ParticleSnapshot): ParticleSnapshot => {
    const [x, y, z] = particle.position.map((part, axis) => part - now.position[axis]);
    return { ...particle, position: [x, y, z] };
  };
  const simulation = new EffectSimulation(thinned, { backend: 'cpu', assets, world: editorWorld, locate });
  try {
    const seen = simulation.systems.map((): ParticleSnapshot[] => []);
    let awaited = subject === 'effect' ? undefined : simulation.systems[subject];
    simulation.play();
    for (let step = 1; step <= steps; step++) {
      seconds = step * effect.step;
      if (path) now = pathPose(path, seconds);
      simulation.advance(effect.step);
      if (awaited && awaited.particles.status.count > 0) {
        for (const age of earlyAges) looks.add(step + age);
        awaited = undefined;
      }
      if (!looks.has(step)) continue;
      withDrawnSizes(await simulation.read(), effect, assets).forEach(({ particles }, i) =>
        seen[i].push(...particles.map(fromEffect)),
      );
    }
    const framed = allSystems(effect).map(({ system }, i) =>
      renderModeOf(system).plane === 'ground' ? seen[i].flatMap(rimOf) : seen[i],
    );
    if (subject === 'effect') return framed;
    const { all, wiring } = simulation.plan;
    return framed.slice(subject, isEmptyParent(all[subject].system) ? wiring.ends[subject] : subject + 1);
  } finally {
    simulation.dispose();
  }
}

/** In metres across the ground: twice the distance from its axis that holds most of it. */
export async function widthOf(effect: Effect, assets: Assets): Promise<number> {
  const particles = (await survey(effect, assets, 'effect')).flat();
  const reaches = Float64Array.from(
    particles,
    ({ position: [x, , z], size }) => Math.hypot(x, z) + Math.abs(size[0]) / 2,
  );
  return Math.max(2 * (reaches.sort()[Math.floor(bulkShare * reaches.length)] ?? 0), leastWidth);
}
