/** Joins the parts of a system, and links its sub-emitters. */
import { limits } from '../../base/limits';
import type { Vector3 } from '../../fields/values';
import type { BabylonEmitter } from './babylon-file';
import { emissionOf, type Following } from './emitter';
import { geometryOf } from './geometry';
import { tidy } from './keys';
import { motionOf } from './motion';
import { drawsTwice, type Shading, shadingsOf } from './shading';
import { sheetOf } from './sheet';
import { framesPerSecond, type Settings, type Source } from './source';
import type { Sprite } from './textures';
import { type Timing, timingOf } from './timing';

export type Draft = Record<string, unknown> & { readonly children?: readonly Draft[] };

export interface Tree {
  readonly name: string;
  readonly source: Source;
  readonly emitter: BabylonEmitter;
  readonly links: Link[];
  order: number;
  sprite?: Sprite;
}

interface Link {
  /** 0 runs from a particle while it lives, and 1 starts where it dies. */
  readonly type: number;
  readonly inheritDirection: boolean;
  readonly inheritedVelocityAmount: number;
  readonly chance: number;
  readonly child: Tree;
}

/** What a sub-emitter takes from the particles that run it. */
interface Parents extends Following {
  /** How many copies of it can have particles at once. */
  readonly copies: number;
  /** How many are started in a second. */
  readonly rate: number;
  /** The farthest that they get, in metres, and their highest speed. */
  readonly reach: number;
  readonly speed: number;
}

interface Place {
  /** Where the top system's emitter stood in Babylon's scene. */
  readonly origin: Vector3;
  nameFor(wanted: string): string;
}

const attached = 0;
/** How long a sub-emitter that never stops goes on after a death, in seconds. */
const longestHold = 10;
const mostSubParticles = 200_000;

/** A death fires only a burst, so an unseen particle stays there for as long as the sub-emitter emits. */
function holderOf(name: string, seconds: number, copies: number, child: Draft, drawn: unknown[]): Draft {
  return {
    name,
    backend: child.backend,
    main: {
      loop: false,
      startLifetime: tidy(seconds),
      startSpeed: 0,
      simulationSpace: 'world',
      maxParticles: Math.min(copies, mostSubParticles),
    },
    emission: { rateOverTime: 0, bursts: [{ count: 1 }] },
    renderer: { renderMode: 'none' },
    subEmitters: { subEmitters: drawn.map((emitter) => ({ type: 'birth', emitter })) },
    children: [child],
  };
}

function linked(
  link: Link,
  owner: Source,
  life: number,
  parents: Omit<Parents, keyof Following>,
  place: Place,
): [Settings[], Draft] {
  const { child, inheritDirection: isAimed, inheritedVelocityAmount } = link;
  const { say, pace } = child.source;
  let timing = timingOf(child.source);
  const share = ((inheritedVelocityAmount / 2) * pace) / owner.pace;
  const isAttached = link.type === attached;
  const isBurst = timing.duration === 0 && timing.delay === 0;
  const isHeld = !isAttached && !isBurst && !isAimed && share === 0;
  if (!isAttached && timing.duration === Infinity) {
    say('approximated', `It never stops in Babylon. Here it emits for ${longestHold} s after each death.`);
    timing = { ...timing, duration: longestHold, births: timing.rate * longestHold };
  }
  const seconds = isAttached ? life : timing.delay + timing.duration + 1 / framesPerSecond;
  if (!isAttached && !isBurst && !isHeld) {
    say('approximated', "It emits all at once when its parent dies, so that it can take the parent's motion.");
    const births = Math.round(Math.min(timing.births, timing.capacity));
    timing = { ...timing, duration: 0, rate: 0, births, emission: { rateOverTime: 0, bursts: [{ count: births }] } };
  }
  // Those of dead parents linger, beside those of the living.
  const copies = Math.ceil(parents.copies + parents.rate * (timing.longestLife + (isAttached ? 0 : seconds)));
  const draft = draftOf(child, timing, place, { ...parents, copies, isAimed, share });
  const drawn = [draft, ...(drawsTwice(child.source) ? draft.children!.slice(0, 1) : [])].map(({ name }) => name);
  const first = isHeld ? holderOf(place.nameFor(`${child.name} emitter`), seconds, copies, draft, drawn) : draft;
  const entry = {
    type: isAttached ? 'birth' : 'death',
    emitProbability: tidy(link.chance),
    aim: isAimed ? 'motion' : 'none',
  };
  return [(isHeld ? [first.name] : drawn).map((emitter) => ({ ...entry, emitter })), first];
}

function draftOf(
  { name, source, emitter, links, order, sprite }: Tree,
  timing: Timing,
  place: Place,
  parents?: Parents,
): Draft {
  const { system, say } = source;
  const emission = emissionOf(source, emitter, parents);
  const motion = motionOf(source, place.origin);
  const geometry = geometryOf(source);
  const { own, shade } = shadingsOf(source, sprite);
  const { travel, speed } = motion.reach(
    emission.speed + (parents ? parents.speed * Math.abs(parents.share) : 0),
    timing.longestLife,
  );
  const reach = (parents?.reach ?? 0) + emission.extent + travel;
  const alive = Math.min(
    timing.capacity,
    Math.ceil(timing.duration === 0 ? timing.births : timing.rate * Math.min(timing.longestLife, timing.duration)) + 1,
  );
  const copies = parents ? Math.min(alive * parents.copies, mostSubParticles) : alive;
  const rate = parents
    ? parents.rate * Math.min(timing.births, timing.capacity) + timing.rate * parents.copies
    : timing.rate;
  const children = links.map((link) => linked(link, source, timing.longestLife, { copies, rate, reach, speed }, place));

  if (source.isGpu) say('approximated', "A GPUParticleSystem is converted by the formulas of Babylon's CPU system.");
  if (!parents && system.preventAutoStart)
    say('approximated', 'It waited for start(). Here it starts with the effect.');
  if (parents && system.isLocal)
    say('approximated', 'Its particles stay in the world, and do not ride on their parent.');
  if (parents && timing.main.prewarm) say('left out', "A sub-emitter's prewarm.");
  if (parents && copies === mostSubParticles)
    say('approximated', `All its copies together hold at most ${mostSubParticles.toLocaleString('en-US')} particles.`);
  if (parents && system.worldOffset.some(Boolean)) say('left out', "A sub-emitter's worldOffset.");
  if (parents && timing.rate * Math.min(timing.longestLife, timing.duration) > timing.capacity)
    say('approximated', 'Its capacity is shared by all its parents, so each may emit more than in Babylon.');
  const [birth, update] = [emission.birth, motion.update].map((lines) => lines.join('\n'));
  const bounds = Math.min(Math.ceil(reach + geometry.radius), limits.magnitude);
  const particles = {
    backend: source.isGpu ? 'auto' : 'cpu',
    main: {
      ...timing.main,
      ...geometry.main,
      startSpeed: emission.startSpeed,
      gravityModifier: motion.gravityModifier,
      simulationSpace: system.isLocal && !parents ? 'local' : 'world',
      scalingMode: 'hierarchy',
      maxParticles: parents ? copies : Math.min(timing.capacity, limits.systemParticles),
      stopAction: system.disposeOnStop && !parents ? 'destroy' : 'none',
    },
    emission: timing.emission,
    ...(emission.shape && { shape: emission.shape }),
    ...motion.modules,
    ...geometry.modules,
    ...(parents?.share && { inheritVelocity: { curve: tidy(parents.share) } }),
    ...((birth || update) && { script: { birth, update, bounds } }),
    ...(sprite?.tiles && { textureSheetAnimation: sheetOf(source, sprite.tiles) }),
  };
  const drawnWith = ({ modules, material }: Shading, sortingOrder: number): Draft => ({
    ...particles,
    ...modules,
    renderer: { ...geometry.renderer, sortingOrder },
    material,
  });
  const twins = (shade ? [shade] : []).map((shading) => ({
    ...drawnWith(shading, order - 1),
    name: place.nameFor(`${name} shade`),
    main: { ...particles.main, stopAction: 'none', sharesSeed: true },
  }));
  return {
    ...drawnWith(own, order),
    name,
    ...(children.length > 0 && { subEmitters: { subEmitters: children.flatMap(([entries]) => entries) } }),
    children: [...twins, ...children.map(([, child]) => child)],
  };
}

export function systemOf(tree: Tree, origin: Vector3, nameFor: Place['nameFor']): Draft {
  const position = origin.map((part, axis) => tidy(part + tree.source.system.worldOffset[axis]));
  return { ...draftOf(tree, timingOf(tree.source), { origin, nameFor }), transform: { position } };
}
