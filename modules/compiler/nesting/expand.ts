/** Turns an effect with groups, nested effects or a loop switch into a plain one. Each of its systems keeps its path. */
import { dequal } from 'dequal';
import { basename } from 'pathe';
import { EffectError } from '../../base/effect-error';
import { limits } from '../../base/limits';
import { FieldError, type Path } from '../../fields/validate';
import { checkEffect } from '../../format/check-effect';
import { allSystems, type Effect, isSwitchedOn, type PlacedSystem, type System } from '../../format/effect';
import { linkExpressions } from '../../format/expressions';
import { isContainer, nestingLimits } from '../../format/nesting';
import { signalFields } from '../../format/signal-fields';
import { cueLoopOf, signalNames, signalsOfSystems } from '../../format/signals';
import { embedded, type Place } from './embed';
import { delayOf, withoutGroups } from './groups';
import { keyOf, type NestedFiles, tooLarge } from './nested-files';
import { parameterPrefix, withParametersFor } from './overrides';
import { firstStartedBy, withPlayback } from './playback';

export interface NestingProblem {
  /** Of the nested effect in the outermost one. */
  readonly path: Path;
  /** It starts with the names of the nested effects that lead to the cause. */
  readonly message: string;
  /** The file that could not be read, if the outermost effect itself names it. */
  readonly lost?: string;
}

export interface Expansion {
  /** With all that can be played. */
  readonly effect: Effect;
  readonly problems: readonly NestingProblem[];
}

/** An effect before its loop switch, with what it weighs. */
interface Expanded extends Expansion {
  readonly bytes: number;
  /** Of effects within effects, itself among them. */
  readonly depth: number;
  readonly parts: readonly Part[];
}

/** One use of a nested effect, ready to go in. */
interface Part extends Pick<Expanded, 'effect' | 'depth'> {
  readonly placed: PlacedSystem;
}

const mostTries = 4;

export const isPlain = (effect: Effect): boolean =>
  !effect.playback && !allSystems(effect).some(({ system }) => isContainer(system));

/** The first of `name`, `name 2` and so on whose prefix starts none of the `taken` names. It is then taken too. */
function freePrefix(name: string, prefixOf: (name: string) => string, taken: string[]): string {
  for (let count = 1; ; count++) {
    const prefix = prefixOf(count > 1 ? `${name} ${count}` : name);
    if (taken.some((other) => other.toLowerCase().startsWith(prefix.toLowerCase()))) continue;
    taken.push(prefix);
    return prefix;
  }
}

/** A nested cue must not take up the loop of a system around it. One that has no loop repeats if the Loop switch makes one. */
function withOwnCueLoops(inner: Effect): Effect {
  const all = allSystems(inner);
  const cues = inner.cues.map((cue) => {
    if (cue.once || cue.loopsWith) return cue;
    const index = cueLoopOf(all, cue)?.index ?? firstStartedBy(inner, cue.after);
    const loopsWith = all[index]?.system.name;
    return loopsWith ? { ...cue, loopsWith } : { ...cue, once: true };
  });
  return { ...inner, cues };
}

const counts: readonly [what: string, limit: number, count: (effect: Effect) => number][] = [
  ['systems', limits.systems, (effect) => allSystems(effect).length],
  ['parameters', limits.parameters, ({ parameters }) => parameters.length],
  ['meshes', limits.meshes, ({ meshes }) => meshes.length],
  ['cues', signalFields.cues.maxLength, ({ cues }) => cues.length],
  ['times of signals', signalFields.signals.maxLength, ({ signals }) => signals.length],
];

const isOn = ({ placed }: Part): boolean => isSwitchedOn(placed);

/** Only the parts that are `live` bring their meshes, signals and cues. The outer effect's times of a signal win. */
function merged(outer: Effect, parts: readonly Part[], live: readonly Effect[]): Effect {
  const inside = new Map(parts.map(({ placed, effect }) => [placed.path.join(), effect.systems]));
  const fill = (systems: readonly System[], at: Path): readonly System[] => {
    const filled = systems.map((system, i) => {
      const children = inside.get([...at, i].join()) ?? fill(system.children, [...at, i, 'children']);
      return children === system.children ? system : { ...system, children };
    });
    return filled.some((system, i) => system !== systems[i]) ? filled : systems;
  };
  const added = parts.flatMap(({ effect }) => effect.parameters);
  const isTimed = (name: string): boolean => outer.signals.some((own) => own.name === name);
  return {
    ...outer,
    systems: fill(outer.systems, ['systems']),
    parameters: added.length > 0 ? [...outer.parameters, ...added] : outer.parameters,
    meshes: [...outer.meshes, ...live.flatMap(({ meshes }) => meshes)],
    signals: [...outer.signals, ...live.flatMap(({ signals }) => signals).filter(({ name }) => !isTimed(name))],
    cues: [...outer.cues, ...live.flatMap(({ cues }) => cues)],
  };
}

/** A nested effect that is off brings only its systems, which a game may switch on. */
function joined({ playback: _, ...outer }: Effect, parts: readonly Part[]): Effect {
  return withoutGroups(
    merged(
      outer,
      parts,
      parts.filter(isOn).map(({ effect }) => effect),
    ),
  );
}

function checked(effect: Effect): Effect {
  checkEffect(effect);
  return linkExpressions(effect);
}

/** Remembers what it has made of each file, so that no work is done twice, however often one is used or an edit comes. */
export class Expander {
  private readonly expanded = new Map<string, Expanded>();
  private readonly fitted = new WeakMap<
    System,
    { inputs: unknown; inner: Effect; effect: Effect; refusals: string[] }
  >();

  constructor(private readonly files: NestedFiles) {}

  /** `self` is the effect's own file, as it would name it. A file that has not been read stays empty, with no problem. */
  expand(effect: Effect, self?: string): Expansion {
    if (isPlain(effect)) return { effect, problems: [] };
    const { effect: whole, problems } = this.level(effect, [self === undefined ? '' : keyOf(self)]);
    return { effect: effect.playback ? checked(withPlayback(whole, effect.playback)) : whole, problems };
  }

  /** With the systems of the nested effect at `path` as its own children, under the names that a game knows. Throws a `FieldError`. */
  unpack(effect: Effect, path: Path, self?: string): Effect {
    const { parts, problems } = this.level(effect, [self === undefined ? '' : keyOf(self)]);
    const part = parts.find(({ placed }) => dequal(placed.path, path));
    const problem = problems.find((each) => dequal(each.path, path));
    if (problem || !part) throw new FieldError(path, problem?.message ?? 'its file has not been read yet.');
    return merged(effect, [part], [part.effect]);
  }

  /** `trail` has the files from the outermost down to this one. */
  private level(outer: Effect, trail: readonly string[]): Expanded {
    const all = allSystems(outer);
    const problems: NestingProblem[] = [];
    const complain = ({ system, path }: PlacedSystem, reason: string, lost?: string): void =>
      void problems.push({ path, message: `${system.name}: ${reason}`, lost });
    const sharedSignals = signalNames(outer, all);
    const names = [...all.map(({ system }) => system.name), ...outer.meshes.map(({ name }) => name)];
    const parameterNames = outer.parameters.map(({ name }) => name);
    const totals = counts.map(([, , count]) => count(outer));
    let parts: Part[] = [];
    let bytes = 0;
    /** Once one has not fitted, no work is spent on the rest. */
    let full: EffectError | undefined;

    const partFor = (placed: PlacedSystem, index: number): Part | undefined => {
      const { system, ancestors } = placed;
      const key = keyOf(system.nested!.file);
      if (full) throw full;
      const inner = this.file(key, trail);
      if (!inner) return undefined;
      const sums = counts.map(([what, limit, count], i) => {
        const bound = what === 'parameters' ? Object.values(system.nested!.bindings).filter(Boolean).length : 0;
        const sum = totals[i] + count(inner.effect) - bound;
        if (sum > limit) throw (full = new EffectError(`with it the effect passes the limit of ${limit} ${what}.`));
        return sum;
      });
      if (bytes + inner.bytes > nestingLimits.bytes) throw (full = new EffectError(tooLarge));
      for (const { message } of inner.problems.slice(0, 1)) complain(placed, message);
      const { startOn } = signalsOfSystems(all)[index];
      const place: Place = {
        prefix: freePrefix(system.name, (name) => `${name}/`, names),
        sharedSignals,
        line: [...ancestors, system].map(({ transform }) => transform),
        startOn,
        signalTime: outer.signals.find(({ name }) => name === startOn)?.time,
        delay: delayOf([...ancestors, system]),
      };
      const prefix = freePrefix(system.name, parameterPrefix, parameterNames);
      const { effect, refusals } = this.fit(outer, system, inner.effect, place, prefix);
      for (const reason of refusals) complain(placed, reason);
      totals.splice(0, sums.length, ...sums);
      bytes += inner.bytes;
      return { placed, effect, depth: inner.depth };
    };
    all.forEach((placed, index) => {
      try {
        const part = placed.system.nested && partFor(placed, index);
        if (part) parts.push(part);
      } catch (error) {
        if (!(error instanceof EffectError)) throw error;
        const { file } = placed.system.nested!;
        const read = this.files.get(keyOf(file));
        complain(placed, error.message, read && 'fault' in read && read.isLost ? file : undefined);
      }
    });

    // Limits that span the whole effect show only now. The nested effect in which one is passed is left out.
    for (let tries = 1; ; tries++) {
      try {
        const depth = 1 + Math.max(0, ...parts.map((part) => part.depth));
        return { effect: checked(joined(outer, parts)), problems, bytes, depth, parts };
      } catch (error) {
        if (!(error instanceof FieldError) || parts.length === 0) throw error;
        const culprit =
          parts.find(({ placed }) => placed.path.every((step, i) => error.path[i] === step)) ?? parts.at(-1)!;
        complain(culprit.placed, error.reason);
        parts = tries < mostTries ? parts.filter((part) => part !== culprit) : [];
      }
    }
  }

  /** Throws an `EffectError` with the cause. */
  private file(key: string, trail: readonly string[]): Expanded | undefined {
    if (trail.includes(key)) {
      const cycle = [...trail.slice(trail.indexOf(key)), key].map((file) => basename(file));
      throw new EffectError(`the nested effects form a cycle: ${cycle.join(' → ')}.`);
    }
    const tooDeep = (): EffectError =>
      new EffectError(`effects nest deeper than the limit of ${nestingLimits.depth} levels.`);
    if (trail.length >= nestingLimits.depth) throw tooDeep();
    const file = this.files.get(key);
    if (!file) return undefined;
    if ('fault' in file) throw new EffectError(file.fault);
    if (!this.expanded.has(key)) {
      const inner = this.level(file.effect, [...trail, key]);
      this.expanded.set(key, { ...inner, bytes: inner.bytes + file.bytes });
    }
    const inner = this.expanded.get(key)!;
    if (trail.length + inner.depth > nestingLimits.depth) throw tooDeep();
    return inner;
  }

  private fit(
    outer: Effect,
    node: System,
    inner: Effect,
    place: Place,
    prefix: string,
  ): { effect: Effect; refusals: string[] } {
    const use = node.nested!;
    const declared = outer.parameters.map(({ default: _, ...declaration }) => declaration);
    const inputs = [place, prefix, declared];
    const known = this.fitted.get(node);
    if (known?.inner === inner && dequal(known.inputs, inputs)) return known;
    const saved = this.files.get(keyOf(use.file)) as { effect: Effect };
    const played = withPlayback(inner, use.playback ?? saved.effect.playback);
    const refusals: string[] = [];
    const cued = withOwnCueLoops(played);
    const effect = embedded(
      withParametersFor(outer, cued, use, prefix, (reason) => refusals.push(reason)),
      place,
    );
    this.fitted.set(node, { inputs, inner, effect, refusals });
    return { effect, refusals };
  }
}
