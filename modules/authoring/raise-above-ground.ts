/** Another tool's file does not say where the ground is, so an import is played, and shown as high as it needs. */
import type { Assets } from '../assets/assets';
import { memoized } from '../base/memoized';
import { Pose, unmoved } from '../base/pose';
import type { ParticleSnapshot } from '../compiler/inspect';
import type { Vector3 } from '../fields/values';
import { allSystems, type Effect, mapSystems, type PlacedSystem, plainEffectFields } from '../format/effect';
import { linksOf, parentsFirst } from '../format/links';
import { EffectMeshes } from '../simulation/effect-meshes';
import { EffectSimulation } from '../simulation/effect-simulation';
import { surfaceOf } from '../stack/mesh-drawing';
import { drawsModel, drawsParticles, renderModeOf } from '../stack/render-modes/render-modes';
import { emitsByDistance } from './emits-by-distance';
import type { Imported } from './imported';
import { loadAssets } from './play/load-assets';

const particleBudget = 8000;
const longestSeconds = 10;
const mostSteps = 600;
/** Each look comes this much later than the last, so a flash gets as many as a slow fall. */
const lookSpacing = 1.2;
const mostStepsApart = 20;
const faintestAlpha = 0.05;
/** Of a system's particles in any one look. So few sparks that fall far are not worth losing sight of the ground for. */
const strayShare = 0.02;
/** In metres. A system that falls further, as drops that never fade do, would leave nothing but specks to look at. */
const deepestFall = 10;
/** Such a system, or one that collides with the ground, is kept clear only while its particles are this young. */
const spraySeconds = 0.5;
/** In metres a second, for an effect that shows nothing while it stands still. */
const flightSpeed = 4;
/** In metres. Heights are whole numbers of it, and a dip of less than a fifth of it is no cut. */
const notch = 0.05;

const boxOf = memoized((positions: ArrayLike<number> & object): Vector3[] => {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let i = axis; i < positions.length; i += 3)
      [low, high] = [Math.min(low, positions[i]), Math.max(high, positions[i])];
    return [low, high];
  });
  return xs.flatMap((x) => ys.flatMap((y) => zs.map((z) => [x, y, z] as const)));
});

const quad = [-0.5, -0.5, 0, 0.5, 0.5, 0];

/** Gives how far a particle of the system reaches below its middle. */
function depthOf(
  { system, ancestors }: PlacedSystem,
  assets: Assets | undefined,
): (particle: ParticleSnapshot) => number {
  const { renderer } = system;
  if (!drawsParticles(system) || renderModeOf(system).plane === 'ground') return () => 0;
  const surface = drawsModel(system) ? surfaceOf(renderer.model, renderer.ring, assets) : undefined;
  const corners = boxOf(surface?.positions ?? quad);
  const stretch = surface ? renderer.modelScale : [1, 1, 1];
  const sizeOf = ({ size }: ParticleSnapshot): Vector3 => [
    size[0] * stretch[0],
    size[1] * stretch[1],
    size[2] * stretch[2],
  ];
  if (!renderModeOf(system).uses.includes('alignment') || !['local', 'world'].includes(renderer.alignment)) {
    const reach = [0, 1, 2].map((axis) => Math.max(...corners.map((corner) => Math.abs(corner[axis]))));
    return (particle) => Math.max(...sizeOf(particle).map((part, axis) => Math.abs(part) * reach[axis]));
  }
  const emitter = [...ancestors, system].reduce(
    (parent, { transform }) =>
      Pose.of({ position: [0, 0, 0], rotation: transform.rotation, scale: [1, 1, 1] }).applyParent(parent),
    unmoved,
  );
  return (particle) => {
    const pose = Pose.of({ position: [0, 0, 0], rotation: particle.rotation, scale: sizeOf(particle) });
    if (renderer.alignment === 'local') pose.applyParent(emitter);
    const heights = corners.map((corner) => {
      const point = Float64Array.from(corner);
      pose.transformPoint(point);
      return point[1];
    });
    return -Math.min(...heights);
  };
}

/** Those that collide with the world, and all that they set off, come to rest on the ground wherever that is. */
function groundedSystems(all: readonly PlacedSystem[]): Set<number> {
  const links = linksOf(all);
  const grounded = new Set<number>();
  for (const index of parentsFirst(all, links)) {
    const { collision } = all[index].system;
    if (collision.enabled && collision.type === 'world') grounded.add(index);
    if (grounded.has(index)) for (const child of links[index].subEmitters) grounded.add(child ?? index);
  }
  return grounded;
}

/** The least height at which all that shows of the effect is above the ground. */
export async function clearanceOf(effect: Effect, assets: Assets | undefined): Promise<number> {
  const all = allSystems(effect);
  const share = Math.ceil(particleBudget / all.length);
  const thinned = mapSystems(effect, (system) => ({
    ...system,
    main: { ...system.main, maxParticles: Math.min(system.main.maxParticles, share) },
  }));
  const [grounded, depths] = [groundedSystems(all), all.map((placed) => depthOf(placed, assets))];
  const speed = emitsByDistance(effect) ? flightSpeed : 0;
  let flown = 0;
  const locate = (pose: Pose): void =>
    void pose.copy(Pose.of({ position: [0, 0, flown], rotation: [0, 0, 0], scale: [1, 1, 1] }));
  const simulation = new EffectSimulation(thinned, { backend: 'cpu', assets, locate });
  const outline = new EffectMeshes(effect, assets).simulation?.outline(0, new Pose()) ?? [];
  const lows = all.map(() => ({ ever: 0, young: 0 }));
  try {
    simulation.play();
    for (let step = 1, look = 1; step <= Math.min(longestSeconds / effect.step, mostSteps); step++) {
      flown += speed * effect.step;
      simulation.advance(effect.step);
      if (step < look) continue;
      look = step + Math.min(step * (lookSpacing - 1), mostStepsApart);
      (await simulation.read()).forEach(({ particles }, index) => {
        const { system } = all[index];
        if (!(drawsParticles(system) || system.trails.enabled)) return;
        const shown = particles.filter(({ color }) => color[3] > faintestAlpha);
        // With the way that it falls before the next look.
        const bottomOf = (particle: ParticleSnapshot): number => {
          const ahead = Math.min(particle.lifetime - particle.age, (look - step) * effect.step);
          return particle.position[1] + Math.min(particle.velocity[1], 0) * ahead - depths[index](particle);
        };
        const lowestOf = (some: ParticleSnapshot[]): number =>
          Float64Array.from(some, bottomOf).sort()[Math.floor(strayShare * some.length)] || 0;
        const low = lows[index];
        low.ever = Math.min(low.ever, lowestOf(shown));
        low.young = Math.min(low.young, lowestOf(shown.filter(({ age }) => age <= spraySeconds)));
      });
    }
  } finally {
    simulation.dispose();
  }
  const ofSystems = lows.map(({ ever, young }, index) => (grounded.has(index) || ever < -deepestFall ? young : ever));
  const lowest = outline.reduce((least, [, y]) => Math.min(least, y), Math.min(0, ...ofSystems));
  return Math.min(
    Number((Math.ceil(-lowest / notch - 0.2) * notch).toFixed(2)) + 0,
    plainEffectFields.previewHeight.max,
  );
}

/** It sets only `previewHeight`, which games ignore. */
export async function raiseAboveGround<Read extends Imported>(imported: Read): Promise<Read> {
  const { effect, files } = imported;
  const assets = await loadAssets(effect, async (reference) => {
    const content = files.get(reference);
    if (content === undefined) throw new Error('it is not among the imported files');
    return typeof content === 'string' ? new TextEncoder().encode(content) : content;
  });
  const previewHeight = await clearanceOf(effect, assets);
  return previewHeight > effect.previewHeight ? { ...imported, effect: { ...effect, previewHeight } } : imported;
}
