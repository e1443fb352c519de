/** Changes to an effect's signals and cues. Each returns a new effect. */
import { defaultsOf } from '../../modules/fields/fields';
import { type Effect, mapSystems } from '../../modules/format/effect';
import { type Cue, signalFields } from '../../modules/format/signal-fields';
import { signalNames } from '../../modules/format/signals';
import { schemaOf } from '../../modules/fields/schema';
import { FieldError, validate } from '../../modules/fields/validate';
import { roundTo } from '../ui/numbers';

/** Throws a `FieldError`, as for one entry too many. */
function withList<Name extends keyof typeof signalFields>(effect: Effect, name: Name, list: Effect[Name]): Effect {
  return { ...effect, [name]: validate(schemaOf(signalFields[name]), list, [name]) };
}

/** Of several times that it has, the nearest one moves. */
export function withSignalAt(effect: Effect, name: string, seconds: number): Effect {
  const { signals } = effect;
  // Rounding down would put it a step early.
  const time = Math.ceil(seconds * 1000 - 1e-6) / 1000 + 0;
  const away = signals.map((signal) => (signal.name === name ? Math.abs(signal.time - time) : Infinity));
  const least = Math.min(...away);
  const index = away.indexOf(least);
  return withList(
    effect,
    'signals',
    least < Infinity
      ? signals.with(index, { ...signals[index], time })
      : [...signals, { name, time, automatic: false }],
  );
}

/** Wherever it is used. */
export function renameSignal(effect: Effect, from: string, typed: string): Effect {
  const to = validate<string>(schemaOf(signalFields.signals.item.name), typed.trim(), ['name']);
  if (to === '') throw new FieldError(['name'], 'a signal needs a name.');
  if (to !== from && signalNames(effect).includes(to))
    throw new FieldError(['name'], `there is a signal "${to}" already.`);
  const renamed = (name: string): string => (name === from ? to : name);
  return {
    ...mapSystems(effect, (system) => {
      const { main } = system;
      const isUser = main.startOn === from || main.stopOn === from;
      return isUser
        ? { ...system, main: { ...main, startOn: renamed(main.startOn), stopOn: renamed(main.stopOn) } }
        : system;
    }),
    signals: effect.signals.map((signal) => ({ ...signal, name: renamed(signal.name) })),
    cues: effect.cues.map((cue) => ({ ...cue, after: renamed(cue.after) })),
  };
}

/** It counts from the last signal before that time, so that it moves with it. */
export function withCueAt(effect: Effect, seconds: number): Effect {
  const signal = effect.signals
    .filter(({ time }) => time <= seconds)
    .sort((a, b) => a.time - b.time)
    .at(-1);
  let number = 1;
  while (effect.cues.some(({ name }) => name === `cue ${number}`)) number++;
  const cue: Cue = {
    ...defaultsOf(signalFields.cues.item),
    name: `cue ${number}`,
    time: roundTo(seconds - (signal?.time ?? 0), 0.01),
    after: signal?.name ?? '',
  };
  return withList(effect, 'cues', [...effect.cues, cue]);
}

export function withoutEntry(effect: Effect, list: keyof typeof signalFields, index: number): Effect {
  return { ...effect, [list]: effect[list].toSpliced(index, 1) };
}
