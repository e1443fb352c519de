/**
 * Where particles start, and how fast. The Shape module serves where it has the same spread. Elsewhere a birth script
 * has Babylon's own formula, since Babylon crowds the middle of a sphere and draws a direction from a box.
 */
import type { BabylonEmitter } from './babylon-file';
import { curveOf, rangeKeys, tidy } from './keys';
import { numberText, randomText, randomVectorText, vectorText } from './script-text';
import type { Settings, Source } from './source';

export interface Emission {
  readonly shape?: Settings;
  readonly startSpeed: unknown;
  readonly birth: readonly string[];
  /** The farthest birth, in metres, and the highest speed at birth. */
  readonly extent: number;
  readonly speed: number;
}

/** How a sub-emitter's births follow their parent. */
export interface Following {
  /** Its Y lies along the parent's motion. */
  readonly isAimed: boolean;
  /** The share of the parent's velocity that it takes. */
  readonly share: number;
}

const kinds = ['Box', 'Point', 'Sphere', 'Hemispheric', 'Cone', 'Cylinder'] as const;
type Kind = (typeof kinds)[number];

/** A card faces along its velocity, so one that stands still needs a trace of one. In m/s. */
const creep = 0.001;

function kindOf({ type, meshId }: BabylonEmitter, { say }: Source): Kind {
  const kind = kinds.find((name) => new RegExp(`^${name}(Directed)?(Particle)?Emitter$`).test(type));
  if (kind) return kind;
  if (type === 'MeshParticleEmitter') {
    say('missing', `The mesh "${String(meshId ?? '').slice(0, 60)}" that it emits from. Give Shape a model.`);
    return 'Point';
  }
  if (type === 'CustomParticleEmitter') {
    say(
      'missing',
      'The functions of its custom emitter, which a file cannot hold. Particles start still, at one point.',
    );
    return 'Point';
  }
  say('approximated', `The emitter ${type.slice(0, 60)} is not known. It is read as a box, as Babylon reads it.`);
  return 'Box';
}

const coneHeight = ({ radius, angle }: BabylonEmitter): number => (angle === 0 ? 1 : radius / Math.tan(angle / 2));

/** Lines that declare `place`, in the emitter's axes. */
function placeLines(kind: Kind, emitter: BabylonEmitter): string[] {
  const { radius, radiusRange, height, heightRange } = emitter;
  const around = 'float around = random(0, TAU);';
  const radii = randomText(radius * (1 - radiusRange), radius);
  switch (kind) {
    case 'Point':
      return [];
    case 'Box':
      return [`vec3 place = ${randomVectorText(emitter.minEmitBox, emitter.maxEmitBox)};`];
    case 'Sphere':
    case 'Hemispheric':
      return [
        around,
        `float rise = random(${kind === 'Sphere' ? -1 : 0}, 1);`,
        'float ring = sqrt(1 - rise * rise);',
        `vec3 place = vec3(ring * cos(around), rise, ring * sin(around)) * ${radii};`,
      ];
    case 'Cone':
      return [
        around,
        `float ring = ${radii};`,
        `float rise = ${emitter.emitFromSpawnPointOnly ? '0.0001' : `1 - pow(${randomText(0, heightRange)}, 2)`};`,
        `vec3 place = vec3(ring * sin(around), ${numberText(coneHeight(emitter))}, ring * cos(around)) * rise;`,
      ];
    case 'Cylinder':
      return [
        around,
        `float ring = ${numberText(radius)} * sqrt(${randomText((1 - radiusRange) ** 2, 1)});`,
        `vec3 place = vec3(ring * sin(around), ${randomText(-height / 2, height / 2)}, ring * cos(around));`,
      ];
  }
}

const farthestOf = (a: readonly number[], b: readonly number[]): number =>
  Math.hypot(...a.map((part, i) => Math.max(Math.abs(part), Math.abs(b[i]))));

function extentOf(kind: Kind, emitter: BabylonEmitter): number {
  const radius = Math.abs(emitter.radius) * Math.max(1, Math.abs(1 - emitter.radiusRange));
  if (kind === 'Box') return farthestOf(emitter.minEmitBox, emitter.maxEmitBox);
  if (kind === 'Cone') return Math.hypot(radius, coneHeight(emitter)) * Math.max(1, emitter.heightRange ** 2 - 1);
  return kind === 'Point' ? 0 : Math.hypot(radius, kind === 'Cylinder' ? emitter.height / 2 : 0);
}

/** Lines that declare `way`, for an emitter that sends particles outward. */
function outwardLines(kind: Kind, { directionRandomizer: spread }: BabylonEmitter, place: string): string[] {
  if (kind === 'Cylinder') {
    return [
      `float turn = around + ${randomText((-Math.PI / 2) * spread, (Math.PI / 2) * spread)};`,
      `vec3 way = normalize(vec3(sin(turn), ${randomText(-spread / 2, spread / 2)}, cos(turn)));`,
    ];
  }
  const bent = `normalize(normalize(${place}) + ${randomVectorText([0, 0, 0], [spread, spread, spread])})`;
  return [`vec3 way = ${spread ? bent : `normalize(${place})`};`];
}

/** The Shape module's settings, where they give the very same births. */
function shapeOf(kind: Kind, emitter: BabylonEmitter, ways: number[][] | undefined): Settings | undefined {
  const { radius, radiusRange, directionRandomizer, minEmitBox, maxEmitBox } = emitter;
  if (!ways) {
    if (!/pher/.test(kind) || radiusRange !== 0 || directionRandomizer !== 0 || radius <= 0) return undefined;
    return {
      shapeType: kind === 'Sphere' ? 'sphere' : 'hemisphere',
      radius,
      radiusThickness: 0,
      rotation: [-90, 0, 0],
    };
  }
  const [[x, y, z], other] = ways;
  if (String([x, y, z]) !== String(other)) return undefined;
  const rotation = [Math.atan2(-y, Math.hypot(x, z)), Math.atan2(x, z), 0].map((angle) =>
    tidy((angle * 180) / Math.PI),
  );
  if (kind === 'Point') return { shapeType: 'cone', angle: 0, radius: 0, rotation };
  if (kind !== 'Box' || x !== 0 || z !== 0 || y === 0) return undefined;
  const position = minEmitBox.map((low, i) => tidy((low + maxEmitBox[i]) / 2));
  return {
    shapeType: 'box',
    position,
    rotation,
    scale: [0, 2, 1].map((i) => tidy(Math.abs(maxEmitBox[i] - minEmitBox[i]))),
  };
}

/** The ends of the box that a direction is drawn from. None for an emitter that sends particles outward. */
function waysOf(kind: Kind, { type, direction1, direction2 }: BabylonEmitter, isCard: boolean): number[][] | undefined {
  if (type === 'CustomParticleEmitter') return [Array(3).fill(0), Array(3).fill(0)];
  if (kind !== 'Box' && kind !== 'Point' && !type.includes('Directed')) return undefined;
  const isUpright = [direction1, direction2].every(([x, , z]) => x === 0 && z === 0);
  // Babylon tips a card that faces straight up, which settles how it is turned.
  return [direction1, direction2].map(([x, y, z]) => [isCard && isUpright ? 0.001 * Math.abs(y) : x, y, z]);
}

export function emissionOf(source: Source, emitter: BabylonEmitter, following?: Following): Emission {
  const { minEmitPower, maxEmitPower, isBillboardBased } = source.system;
  const kind = kindOf(emitter, source);
  const isStill = !isBillboardBased && minEmitPower === 0 && maxEmitPower === 0;
  if (isStill && source.system.gravity.some(Boolean))
    source.say('approximated', 'A card with no emit power turns to face the way that it falls.');
  const [least, most] = [minEmitPower, maxEmitPower].map((power) => (isStill ? creep : power * source.pace));
  const ways = waysOf(kind, emitter, !isBillboardBased);
  const length = ways ? farthestOf(ways[0], ways[1]) : 1;
  const reach = { extent: extentOf(kind, emitter), speed: length * Math.max(Math.abs(least), Math.abs(most)) };
  const shape = following?.isAimed ? undefined : shapeOf(kind, emitter, ways);
  if (shape) return { ...reach, shape, startSpeed: curveOf(rangeKeys(least, most), length), birth: [] };

  const axes = following?.isAimed ? ['side', 'along', 'cross(side, along)'] : ['emitterX', 'emitterY', 'emitterZ'];
  const turned = (name: string): string => `(${axes.map((axis, i) => `${name}.${'xyz'[i]} * ${axis}`).join(' + ')})`;
  // The link aims the Start Speed along the parent's motion, and what is inherited points the same way.
  const startSpeed = following?.isAimed ? Math.sign(following.share) || 1 : 0;
  const aiming = [
    `vec3 along = normalize(velocity) * ${startSpeed};`,
    `velocity -= along * ${startSpeed};`,
    `vec3 side = normalize(cross(${vectorText([0, 1, 0])}, along) + ${vectorText([1e-6, 0, 0])});`,
  ];
  const birth = [
    `// Babylon's ${kind.toLowerCase()} emitter. Its speed is the last factor, in m/s.`,
    ...(following?.isAimed ? aiming : []),
    ...placeLines(kind, emitter),
    // Babylon takes an outward direction from a place that it has turned already.
    ...(ways
      ? [`vec3 way = ${randomVectorText(ways[0], ways[1])};`]
      : outwardLines(kind, emitter, following?.isAimed ? turned('place') : 'place')),
    ...(kind === 'Point' ? [] : [`position += ${turned('place').slice(1, -1)};`]),
    `velocity += ${turned('way')} * ${randomText(least, most)};`,
  ];
  return { ...reach, startSpeed, birth };
}
