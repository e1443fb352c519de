/** How long particles last, as the modules declare it. Every figure errs high. */
import type { System } from '../../format/effect';
import type { Lifetime } from '../../stack/reach';
import { stackEntries } from '../../stack/stack';

const lengthening = stackEntries.flatMap(([name, module]) => (module.lifetime ? { name, module } : []));

export function lifetimeOf(system: System): Readonly<Lifetime> {
  const lifetime = { seconds: 0, isKept: false, afterglow: 0, isAfterglowSized: false };
  for (let i = 0; i < lengthening.length; i++) {
    const settings = system[lengthening[i].name];
    if (settings.enabled) lengthening[i].module.lifetime!(settings as never, lifetime);
  }
  return lifetime;
}

/** From a birth to the death, in the system's own seconds. */
export function longestLife(system: System, { isKept, seconds } = lifetimeOf(system)): number {
  return isKept ? Infinity : seconds;
}
