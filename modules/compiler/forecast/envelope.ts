/** The most that each module of a system can do, under its present settings or under any of several. */
import { limits } from '../../base/limits';
import type { System } from '../../format/effect';
import type { Module } from '../../stack/module';
import { addsNoReach, type Margin, Reach } from '../../stack/reach';
import { editedModules, type ModuleName, moduleNames, stack } from '../../stack/stack';
import { lifetimeOf, longestLife } from './lifetime';

const sums = [
  'distance',
  'distancePerSize',
  'speed',
  'acceleration',
  'power',
  'worldForce',
  'drift',
  'inherited',
  'stated',
  'orbits',
] as const;
const products = ['speedFactor', 'size', 'driftGain'] as const;
const figures = [...sums, ...products];
const flags = ['hasAnySpeed', 'staysBehind', 'isSwept'] as const;

const neutral: Readonly<Reach> = new Reach();

function reachOf(system: System, name: ModuleName): Readonly<Reach> {
  const { reach: widen }: Module = stack[name];
  if (!system[name].enabled || widen === addsNoReach) return neutral;
  const reach = new Reach();
  if (widen) widen(system[name] as never, reach);
  else reach.distance = Infinity;
  return reach;
}

function takeFlags(into: Reach, other: Readonly<Reach>): void {
  for (let i = 0; i < flags.length; i++) if (other[flags[i]]) into[flags[i]] = true;
}

/** Of modules that act together. */
function combined(modules: readonly Readonly<Reach>[]): Reach {
  const all = new Reach();
  const parts = modules.filter((part) => part !== neutral);
  for (let i = 0; i < figures.length; i++) {
    const name = figures[i];
    let figure = neutral[name];
    for (let p = 0; p < parts.length; p++) figure = i < sums.length ? figure + parts[p][name] : figure * parts[p][name];
    // A store by name is slow.
    if (figure !== neutral[name]) all[name] = figure;
  }
  for (const part of parts) {
    takeFlags(all, part);
    all.margins.push(...part.margins);
    all.brake ??= part.brake;
  }
  return all;
}

function widestMargin(margins: readonly Margin[]): Required<Margin> {
  const most = (name: keyof Margin): number => margins.reduce((far, margin) => Math.max(far, margin[name] ?? 0), 0);
  return { metres: most('metres'), size: most('size'), speed: most('speed') };
}

/** It may say no where there are margins or brakes. */
function covers(a: Readonly<Reach>, b: Readonly<Reach>): boolean {
  for (let i = 0; i < figures.length; i++) if (!(b[figures[i]] <= a[figures[i]])) return false;
  for (let i = 0; i < flags.length; i++) if (b[flags[i]] && !a[flags[i]]) return false;
  return a.margins.length + b.margins.length === 0 && !a.brake && !b.brake;
}

/** Of one module that may have had either settings. It is `a` itself where that covers `b`. */
function either(a: Readonly<Reach>, b: Readonly<Reach>): Readonly<Reach> {
  if (covers(a, b)) return a;
  const both = new Reach();
  for (let i = 0; i < figures.length; i++) {
    const most = Math.max(a[figures[i]], b[figures[i]]);
    if (most !== both[figures[i]]) both[figures[i]] = most;
  }
  takeFlags(both, a);
  takeFlags(both, b);
  if (a.brake && b.brake)
    both.brake = { limit: Math.max(a.brake.limit, b.brake.limit), seconds: Math.max(a.brake.seconds, b.brake.seconds) };
  if (a.margins.length + b.margins.length > 0) both.margins.push(widestMargin([...a.margins, ...b.margins]));
  return both;
}

/** `Infinity` × 0 and the like mean that nothing is known. */
export const known = (value: number): number => (Number.isNaN(value) ? Infinity : value);

/** Of the effect, from a birth to the death. */
export function lifeInEffect(system: System, step: number): number {
  return known(longestLife(system) / system.main.simulationSpeed) + 2 * step;
}

export class Envelope {
  private total?: Reach;

  private constructor(
    /** One of the systems that it covers. */
    private readonly system: System,
    private readonly modules: readonly Readonly<Reach>[],
    /** In the system's own seconds: the longest life, and two of the longest steps. */
    readonly life: number,
    readonly slack: number,
    /** In the effect's: from a birth until the particle and its trail have gone. */
    readonly memory: number,
    /** The greatest `minParticleSize`. */
    readonly screenShare: number,
  ) {}

  /** With `earlier`, it also covers particles that have lived under those settings, from which only `edited` differ. */
  static of(system: System, step: number, earlier?: Envelope, edited?: readonly ModuleName[]): Envelope {
    if (system === earlier?.system) return earlier;
    const { main, renderer } = system;
    let modules = earlier?.modules ?? moduleNames.map((name) => reachOf(system, name));
    edited ??= editedModules(system, earlier?.system ?? system);
    for (let i = 0; i < edited.length; i++) {
      const place = moduleNames.indexOf(edited[i]);
      const reach = either(modules[place], reachOf(system, edited[i]));
      if (reach !== modules[place]) modules = modules.with(place, reach);
    }
    const lifetime = lifetimeOf(system);
    // A prewarm may take longer steps.
    const prewarmStep = main.prewarm ? Math.max(step, main.duration / limits.prewarmSteps) : 0;
    const life = Math.max(longestLife(system, lifetime), earlier?.life ?? 0);
    const { afterglow, isAfterglowSized } = lifetime;
    // Those born before an edit age at the new speed, and have the new trails.
    const memory = known(
      (known(life / main.simulationSpeed) + 2 * step) * (1 + (isAfterglowSized ? Infinity : afterglow)),
    );
    return new Envelope(
      system,
      modules,
      life,
      Math.max(2 * Math.max(step * main.simulationSpeed, prewarmStep), earlier?.slack ?? 0),
      Math.max(memory, earlier?.memory ?? 0),
      Math.max(renderer.minParticleSize, earlier?.screenShare ?? 0),
    );
  }

  get reach(): Readonly<Reach> {
    return (this.total ??= combined(this.modules));
  }

  equals(other: Envelope): boolean {
    return (
      this === other ||
      (this.life === other.life &&
        this.slack === other.slack &&
        this.memory === other.memory &&
        this.screenShare === other.screenShare &&
        this.modules === other.modules)
    );
  }
}
