/** What moves a particle after its birth. */
import type { Vector3 } from '../../fields/values';
import { clamp, curveOf, evenTimes, keyAt, type Keys, largest, mapKeys, product, rangeKeys, tidy } from './keys';
import { gradientLines, numberText, vectorText } from './script-text';
import { framesPerSecond, type Settings, type Source } from './source';

export interface Motion {
  readonly modules: Record<string, Settings>;
  readonly gravityModifier: number;
  readonly update: readonly string[];
  /** The farthest that a particle gets, and its highest speed, from its speed at birth and its lifetime. */
  reach(speed: number, seconds: number): { travel: number; speed: number };
}

const earthGravity = 9.81;
const mostAttractors = 16;
const mostLimitKeys = 16;
/** The root mean square of one octave of Babylon's noise. */
const octaveLevel = 0.212;

/**
 * Babylon reads its noise texture at fixed random points for each particle and axis. Every gradient of that noise turns
 * at one rate, so each point swings as a sine about the brightness. A brightness other than ½ is a steady push.
 */
function noiseOf({ system: { noiseTexture, noiseStrength }, pace, say }: Source): (string | undefined)[] {
  if (!noiseTexture) return [];
  if (!noiseTexture.customType.endsWith('NoiseProceduralTexture'))
    return (say('left out', 'Its noise texture, which is not a NoiseProceduralTexture.'), []);
  say(
    'approximated',
    'Noise has its strength, bias and pace, but each particle sways by itself and not with its neighbours.',
  );
  const { brightness, octaves, persistence, animationSpeedFactor } = noiseTexture;
  const levels = Array.from({ length: clamp(Math.floor(octaves), 0, 16) }, (_, i) => persistence ** i);
  const swing = Math.abs(1 - brightness) * octaveLevel * Math.SQRT2 * Math.hypot(...levels);
  const wave = `sin(${numberText(0.01 * framesPerSecond * animationSpeedFactor)} * time + random(0, TAU))`;
  const level = `saturate(${numberText(brightness)} + random(${numberText(0.2 * swing)}, ${numberText(1.6 * swing)}) * ${wave})`;
  return noiseStrength.map((strength) =>
    strength ? `${numberText(strength * pace ** 2)} * (2 * ${level} - 1)` : undefined,
  );
}

/** Babylon multiplies the whole velocity in each frame that it is over the limit, after that frame's move. */
function limitLines({ pace, say }: Source, given: Keys, damping: number, modifier: Keys): string[] {
  const isLong = given.length > mostLimitKeys;
  if (isLong) say('approximated', `A speed limit of more than ${mostLimitKeys} keys is sampled at even times.`);
  const keys = isLong ? evenTimes(mostLimitKeys - 1).map((time) => keyAt(given, time)) : given;
  const { low, high } = keyAt(modifier, 0);
  const moved = tidy((low[0] + high[0]) / 2);
  return [
    "// Babylon's speed limit, in m/s.",
    ...gradientLines('limit', keys, pace),
    'if (length(velocity) > limit) {',
    `  vec3 lost = velocity * (1 - pow(${numberText(damping)}, dt * ${framesPerSecond}));`,
    `  position += lost * dt${moved === 1 ? '' : ` * ${numberText(moved)}`};`,
    '  velocity -= lost;',
    '}',
  ];
}

/** `origin` is where the emitter stood in Babylon's scene. */
function attractorLines({ system: { attractors }, pace, say }: Source, origin: Vector3): string[] {
  if (attractors.length > mostAttractors) say('left out', `Attractors after the first ${mostAttractors}.`);
  return attractors
    .slice(0, mostAttractors)
    .flatMap(({ position, strength }, i) => [
      i === 0 ? "// Babylon's attractors, by their places from the emitter." : '',
      `${i === 0 ? 'vec3 ' : ''}pull = emitter + ${vectorText(position.map((part, axis) => part - origin[axis]))} - position;`,
      `velocity += normalize(pull) * ${numberText(strength * pace ** 2)} / (dot(pull, pull) + 1) * dt;`,
    ])
    .filter(Boolean);
}

export function motionOf(source: Source, origin: Vector3): Motion {
  const { system, pace, say } = source;
  const gravity = system.gravity.map((part) => part * pace ** 2);
  const noise = noiseOf(source);
  // In local space Babylon's gravity turns with the emitter.
  const fall = system.isLocal ? 0 : gravity[1];
  const [x, y, z] = [gravity[0], gravity[1] - fall, gravity[2]].map((part, i) =>
    noise[i] ? { expression: part ? `${numberText(part)} + ${noise[i]}` : noise[i] } : tidy(part),
  );
  const drag = source.overLife(system.dragGradients);
  const modifier = product(
    source.overLife(system.velocityGradients) ?? rangeKeys(1, 1),
    drag ? mapKeys(drag, (share) => 1 - share) : rangeKeys(1, 1),
  );
  const speedModifier = curveOf(modifier);
  const limit = source.overLife(system.limitVelocityGradients);
  const damping = clamp(system.limitVelocityDamping);
  if (limit && damping !== system.limitVelocityDamping)
    say('approximated', 'Its limitVelocityDamping is kept from 0 to 1.');

  const pulls = system.attractors.reduce((sum, { strength }) => sum + Math.abs(strength), 0);
  const push =
    Math.hypot(...gravity) + (pulls + (noise.length > 0 ? Math.hypot(...system.noiseStrength) : 0)) * pace ** 2;
  return {
    modules: {
      ...((x || y || z) && { forceOverLifetime: { x, y, z, space: system.isLocal ? 'local' : 'world' } }),
      ...(speedModifier !== 1 && { velocityOverLifetime: { speedModifier } }),
    },
    gravityModifier: tidy(-fall / earthGravity),
    update: [...attractorLines(source, origin), ...(limit ? limitLines(source, limit, damping, modifier) : [])],
    reach(start, life) {
      const [factor, seconds] = [Math.max(largest(modifier), 1), life + 2 / framesPerSecond];
      // What is over the limit dies away in about this long.
      const braking = limit ? 1 / (framesPerSecond * (1 - damping)) : Infinity;
      const braked =
        braking < seconds ? start * braking + (largest(limit!) * pace + 2 * push * braking) * seconds : Infinity;
      const free = start * seconds + (push * seconds ** 2) / 2;
      return { travel: factor * Math.min(free, braked), speed: factor * (start + push * seconds) };
    },
  };
}
