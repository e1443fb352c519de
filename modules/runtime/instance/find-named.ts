import { EffectError, quoted } from '../../base/effect-error';

interface Named {
  readonly name: string;
}

/** The first, if no name is given. Throws an `EffectError` that lists the names. */
export function findNamed<Part extends Named>(
  effect: Named,
  kind: string,
  parts: readonly Part[],
  name?: string,
): Part {
  const found = parts.find((part) => name === undefined || part.name === name);
  if (found) return found;
  const detail = name === undefined ? '' : ` "${name}". It has ${quoted(parts.map((part) => part.name))}`;
  throw new EffectError(`The effect "${effect.name}" has no ${kind}${detail}.`);
}
