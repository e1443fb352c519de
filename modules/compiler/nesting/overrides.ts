/** Gives a nested effect's parameters their values, and their names within the outer effect. */
import { namesIn, renameEach } from '../../fields/expressions/rename';
import { reservedNames } from '../../fields/expressions/variables';
import type { Parameter } from '../../fields/parameters';
import { FieldError } from '../../fields/validate';
import type { ExpressionValue } from '../../fields/values';
import { type Effect, mapSystems, type NestedEffect } from '../../format/effect';
import { mapExpressionValues, mapValues } from '../../format/expressions';
import { findNamed, withValues } from '../../format/parameters';
import { mapTextFields } from '../../format/text-fields';
import { dissolveFields, type Dissolve } from '../../stack/mesh-dissolve';

/** Is told of an override that does not fit. The effect plays without it. */
export type Refuse = (reason: string) => void;

function attempt<T>(refuse: Refuse, what: string, action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    refuse(`${what} does not fit: ${error.reason}`);
    return undefined;
  }
}

function withOverrides(inner: Effect, { variant, values }: NestedEffect, refuse: Refuse): Effect {
  const varied = variant ? attempt(refuse, 'its variant', () => withValues(inner, { variant })) : inner;
  return Object.entries(values).reduce(
    (effect, [name, value]) =>
      attempt(refuse, `its value for ${name}`, () => withValues(effect, { values: { [name]: value } })) ?? effect,
    varied ?? inner,
  );
}

/** By the inner parameter's name. */
function bindingsOf(inner: Effect, { bindings }: NestedEffect, outer: Effect, refuse: Refuse): Map<string, Parameter> {
  const bound = new Map<string, Parameter>();
  for (const [name, outerName] of Object.entries(bindings)) {
    const source = outer.parameters.find((each) => each.name === outerName);
    if (!source) continue;
    attempt(refuse, `its binding of ${name}`, () => {
      const own = findNamed(inner.parameters, 'parameter', name, []);
      if (own.type !== source.type)
        throw new FieldError([], `it is a ${own.type}, and ${outerName} is a ${source.type}.`);
      bound.set(own.name, source);
    });
  }
  return bound;
}

/** The nested effect's author allowed for no more than its range. */
function readingOf(own: Parameter, source: Parameter): string {
  const isWider = own.type === 'number' && source.type === 'number' && (source.min < own.min || source.max > own.max);
  return isWider ? `clamp(${source.name}, ${own.min}, ${own.max})` : source.name;
}

/** What the names of its parameters start with in the outer effect. */
export const parameterPrefix = (name: string): string => `${name.replace(/[\W_]/g, '').replace(/^(?![a-z])/i, 'n')}_`;

/**
 * Bound parameters become the outer effect's. The others stay, with names that start with `prefix`, so that a change of
 * an override compiles nothing, and a game can set them.
 */
export function withParametersFor(
  outer: Effect,
  given: Effect,
  use: NestedEffect,
  prefix: string,
  refuse: Refuse,
): Effect {
  const inner = withOverrides(given, use, refuse);
  const bound = bindingsOf(inner, use, outer, refuse);
  const names = new Map(inner.parameters.map(({ name }) => [name, bound.get(name)?.name ?? prefix + name]));
  const readings = new Map(
    inner.parameters.map((own) => [
      own.name,
      bound.has(own.name) ? readingOf(own, bound.get(own.name)!) : prefix + own.name,
    ]),
  );
  const taken = new Set([...outer.parameters.map(({ name }) => name), ...names.values()]);
  const rewrite = (text: string): string => {
    const present = namesIn(text);
    // A text's own variable may not have the name of a parameter.
    const free = (name: string): string => (taken.has(name) || present.has(name) ? free(`${name}_`) : name);
    return renameEach(
      text,
      (name) => readings.get(name) ?? (taken.has(name) && !reservedNames.includes(name) ? free(name) : name),
    );
  };
  const expression = (value: ExpressionValue): ExpressionValue => ({ expression: rewrite(value.expression) });
  const renamed = mapTextFields(inner, (value, { kind }) =>
    kind === 'parameter' ? (names.get(value) ?? '') : kind === 'script' ? rewrite(value) : value,
  );
  return {
    ...mapSystems(renamed, (system) => mapExpressionValues(system, expression)),
    parameters: inner.parameters.flatMap((own) => (bound.has(own.name) ? [] : { ...own, name: prefix + own.name })),
    variants: [],
    meshes: renamed.meshes.map((mesh) => ({
      ...mesh,
      dissolve: mapValues(dissolveFields, mesh.dissolve, expression) as Dissolve,
    })),
  };
}
