import { InvalidArgumentError, Option } from 'commander';
import { EffectError, quoted } from '../../../modules/base/effect-error';
import type { Effect } from '../../../modules/format/effect';
import { signalFields, type TimedSignal } from '../../../modules/format/signal-fields';
import { signalNames } from '../../../modules/format/signals';
import { numberBetween } from './options';

export interface SignalFlags {
  readonly signal?: readonly TimedSignal[];
}

const { item, maxLength } = signalFields.signals;

function addSignal(text: string, earlier: readonly TimedSignal[] = []): readonly TimedSignal[] {
  if (text.trim().toLowerCase() === 'none') return earlier;
  const at = text.lastIndexOf('@');
  if (at < 0) throw new InvalidArgumentError('Expected a name and a time, such as impact@1.5, or none.');
  if (earlier.length === maxLength) throw new InvalidArgumentError(`The limit is ${maxLength} signals.`);
  const time = numberBetween(item.time.min, item.time.max)(text.slice(at + 1));
  // So that an exported bundle sends it in a game too.
  return [...earlier, { name: text.slice(0, at).trim(), time, automatic: true }];
}

export const signalOption = (): Option =>
  new Option('--signal <name@seconds>', "sends a signal, in place of the file's own; may be repeated").argParser(
    addSignal,
  );

export function withSignals(effect: Effect, { signal }: SignalFlags): Effect {
  if (!signal) return effect;
  const names = signalNames(effect);
  const signals = signal.map((given) => {
    const name =
      names.find((known) => known === given.name) ??
      names.find((known) => known.toLowerCase() === given.name.toLowerCase());
    if (name) return { ...given, name };
    throw new EffectError(`--signal: the effect has no signal "${given.name}". It has ${quoted(names)}.`);
  });
  return { ...effect, signals };
}
