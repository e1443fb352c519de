/** Where a system's bar lies on the timeline, and what dragging each piece of it does. */
import type { Run } from '../../modules/authoring/signal-times';
import { evaluateCurve } from '../../modules/fields/curves';
import type { Field } from '../../modules/fields/fields';
import type { Path } from '../../modules/fields/validate';
import { isExpression, type MinMaxCurve } from '../../modules/fields/values';
import type { PlacedSystem, System } from '../../modules/format/effect';
import { linksOf } from '../../modules/format/links';
import { emission } from '../../modules/stack/emission';
import { main } from '../../modules/stack/main';
import { clamp, roundTo } from '../ui/numbers';
import { lifetimeOf } from '../../modules/compiler/forecast/lifetime';
import { lastBirthOf, shownLife } from '../../modules/compiler/forecast/play-length';
import { rangeOfExpression } from '../../modules/fields/formula';

export interface TrackEdit {
  /** From the system. */
  readonly path: Path;
  readonly field: Field;
  readonly value: unknown;
}

/** A piece that can be dragged. */
export interface Grip {
  readonly label: string;
  /** As the file has it, in the system's own seconds. */
  readonly value: number;
  /** On the ruler. */
  readonly at: number;
  /** For a value that has changed by some of the system's seconds. */
  edit(change: number): TrackEdit;
}

/** Times are the ruler's, and so are divided by the system's simulation speed. */
export interface Track {
  readonly speed: number;
  /** The bar, from the earliest start. */
  readonly delay: Grip;
  /** Prewarm overrides the delay. */
  readonly isPrewarmed: boolean;
  /** Of a random delay. */
  readonly latestStart: number;
  /** The bar's end. */
  readonly duration: Grip;
  /** One that is due after the duration never fires. */
  readonly bursts: readonly (Grip & { readonly fires: boolean })[];
  /** When the last particle can have died; `Infinity` for a loop or a ring buffer. */
  readonly end: number;
  /** When a signal cuts its emission short, or `Infinity`. */
  readonly stop: number;
  /** The starts of the later loops. */
  readonly repeats: readonly number[];
  /** The later cycles of the bursts, and their returns in later loops. */
  readonly echoes: readonly number[];
}

/** More marks than this across the ruler would run together. */
const mostMarks = 200;
const shortest = main.fields.duration.min;

export const wholeRun: Run = { start: 0, stop: Infinity };

const exact = (seconds: number): number => roundTo(seconds, 1e-6);

/** From `start` up to but not at `end`. */
export function series(start: number, spacing: number, end: number, length: number): number[] {
  if (spacing < length / mostMarks) return start < end ? [start] : [];
  const count = Math.ceil((Math.min(end, length) - start) / spacing - 1e-9);
  return Array.from({ length: Math.max(count, 0) }, (_, i) => start + i * spacing);
}

/** A delay's curve is only ever read at its start. */
export function secondsRange(delay: MinMaxCurve): [number, number] {
  const plain = isExpression(delay) ? rangeOfExpression(delay) : delay;
  const ends = [0, 1].map((random) => Math.max(0, evaluateCurve(plain, 0, random)));
  return [Math.min(...ends), Math.max(...ends)];
}

/** Both ends move, and neither goes below 0. */
export function movedSeconds(range: readonly [number, number], change: number): MinMaxCurve {
  const [min, max] = range.map((end) => exact(end + Math.max(change, -range[0])));
  return min === max ? min : { min, max };
}

/** `length` is the ruler's. */
export function trackOf(system: System, length: number, isSubEmitter = false, run: Run = wholeRun): Track {
  const { duration, loop, prewarm, startDelay, simulationSpeed } = system.main;
  const speed = simulationSpeed || 1;
  const isPrewarmed = loop && prewarm && !isSubEmitter;
  const [earliest, latest] = isPrewarmed ? [0, 0] : secondsRange(startDelay);
  const [start, period] = [run.start + earliest / speed, duration / speed];
  const stop = loop || run.stop < start + period ? run.stop : Infinity;
  const lastBirth = Math.min(loop ? Infinity : run.start + (latest + lastBirthOf(system)) / speed, stop);
  const bursts = system.emission.enabled ? system.emission.bursts : [];
  const loops = loop ? series(start, period, stop, length) : [start];
  const echoes = bursts.flatMap(({ time, cycleCount, repeatInterval }) => {
    const last = Math.min(duration, time + (cycleCount || Infinity) * repeatInterval);
    const cycles = series(time / speed, repeatInterval / speed, last / speed, length);
    return loops.flatMap((from) => cycles.map((cycle) => from + cycle)).slice(1);
  });
  return {
    speed,
    isPrewarmed,
    latestStart: run.start + latest / speed,
    stop,
    end:
      lifetimeOf(system).isKept && stop === Infinity
        ? Infinity
        : Math.max(run.start + latest / speed, lastBirth + shownLife(system) / speed),
    repeats: loops.slice(1),
    echoes: echoes.filter((time) => time < Math.min(length, stop)),
    delay: {
      label: 'delay',
      value: earliest,
      at: start,
      edit: (change) => ({
        path: ['main', 'startDelay'],
        field: main.fields.startDelay,
        value: movedSeconds([earliest, latest], change),
      }),
    },
    duration: {
      label: 'duration',
      value: duration,
      at: start + period,
      edit: (change) => ({
        path: ['main', 'duration'],
        field: main.fields.duration,
        value: Math.max(exact(duration + change), shortest),
      }),
    },
    bursts: bursts.map(({ time }, i) => ({
      label: `burst ${i + 1}`,
      value: time,
      at: start + time / speed,
      fires: time < duration,
      edit: (change) => ({
        path: ['emission', 'bursts', i, 'time'],
        field: emission.fields.bursts.item.time,
        value: exact(clamp(time + change, 0, Math.max(duration - shortest, time))),
      }),
    })),
  };
}

/** What sets off a sub-emitter. */
export interface Cause {
  /** Such as `on death in Rocket`; empty for a system that runs by itself. */
  readonly text: string;
  /** Only `birth` runs the system's delay, duration and bursts. The other types fire its first burst at once. */
  readonly hasClock: boolean;
}

export function causesOf(all: readonly PlacedSystem[]): Cause[] {
  const links = all.map((): { type: string; parent: string }[] => []);
  linksOf(all).forEach(({ subEmitters }, parent) => {
    const { name, subEmitters: module } = all[parent].system;
    subEmitters.forEach((child, i) => {
      if (child !== undefined) links[child].push({ type: module.subEmitters[i].type, parent: name });
    });
  });
  return links.map((own) => ({
    text: own.map(({ type, parent }) => `on ${type === 'manual' ? 'request' : type} in ${parent}`).join(', '),
    hasClock: own.length === 0 || own.some(({ type }) => type === 'birth'),
  }));
}
