/** Finds the expressions and scripts of an effect, and checks them against its parameters. */
import { memoized } from '../base/memoized';
import { ExpressionError } from '../fields/expressions/expression-error';
import { CheckedExpression, CheckedScript } from '../fields/expressions/formulas';
import { expressionLimits } from '../fields/expressions/limits';
import { namesIn } from '../fields/expressions/rename';
import type { AnyValues, Field, Fields } from '../fields/fields';
import { formulas, scriptFacts } from '../fields/formula';
import type { Parameter } from '../fields/parameters';
import { FieldError, type Path } from '../fields/validate';
import { type ExpressionValue, holdsExpression, isExpression } from '../fields/values';
import { dissolveFields } from '../stack/mesh-dissolve';
import { stackEntries } from '../stack/stack';
import type { Effect, System } from './effect';

interface Visitor {
  expression(value: ExpressionValue, field: Field, path: Path): unknown;
  /** Gets the settings of a module that has fields of statements, and those that are not empty. */
  script(settings: AnyValues, scripts: [name: string, field: Field][], path: Path): AnyValues;
}

/** All of these give back the very same object unless a part of it changes. */
function withParts<T extends object>(whole: T, parts: [name: string, value: unknown][]): T {
  const changed = parts.filter(([name, value]) => value !== (whole as AnyValues)[name]);
  return changed.length > 0 ? { ...whole, ...Object.fromEntries(changed) } : whole;
}

function mapList<T>(list: readonly T[], change: (item: T, index: number) => T): readonly T[] {
  const changed = list.map(change);
  return changed.some((item, i) => item !== list[i]) ? changed : list;
}

function mapFields(fields: Fields, values: AnyValues, at: Path, visitor: Visitor): AnyValues {
  if (!holdsExpression(values)) return values;
  const mapped = (field: Field, value: unknown, path: Path): unknown => {
    if (field.kind === 'group') return mapFields(field.fields, value as AnyValues, path, visitor);
    if (field.kind === 'list')
      return mapList(value as AnyValues[], (item, i) => mapFields(field.item, item, [...path, i], visitor));
    return isExpression(value) ? visitor.expression(value, field, path) : value;
  };
  return withParts(
    values,
    Object.entries(fields).map(([name, field]) => [name, mapped(field, values[name], [...at, name])]),
  );
}

const modules = stackEntries.map(([name, { fields }]) => ({
  name,
  fields,
  scripts: Object.entries(fields).filter(([, { kind }]) => kind === 'script'),
}));

/** Each edit has the whole effect linked again, and most systems have nothing to link. */
const hasText = memoized((system: System) =>
  modules.some(({ name, scripts }) => {
    const settings: AnyValues = system[name];
    return holdsExpression(settings) || scripts.some(([script]) => settings[script] !== '');
  }),
);

function mapModules(system: System, at: Path, visitor: Visitor): System {
  if (!hasText(system)) return system;
  return withParts(
    system,
    modules.map(({ name, fields, scripts }) => {
      const settings: AnyValues = system[name];
      const written = scripts.filter(([script]) => settings[script] !== '');
      const path = [...at, name];
      return [
        name,
        written.length > 0 ? visitor.script(settings, written, path) : mapFields(fields, settings, path, visitor),
      ];
    }),
  );
}

function mapEffect(effect: Effect, visitor: Visitor): Effect {
  const mapSystems = (systems: readonly System[], at: Path): readonly System[] =>
    mapList(systems, (system, i) =>
      withParts(mapModules(system, [...at, i], visitor), [
        ['children', mapSystems(system.children, [...at, i, 'children'])],
      ]),
    );
  const meshes = mapList(effect.meshes, (mesh, i) =>
    withParts(mesh, [['dissolve', mapFields(dissolveFields, mesh.dissolve, ['meshes', i, 'dissolve'], visitor)]]),
  );
  return withParts(effect, [
    ['systems', mapSystems(effect.systems, ['systems'])],
    ['meshes', meshes],
  ]);
}

const replacing = (expression: Visitor['expression']): Visitor => ({ expression, script: (settings) => settings });

/** Puts other values in the place of the expressions in one system's modules. */
export function mapExpressionValues(system: System, change: Visitor['expression']): System {
  return mapModules(system, [], replacing(change));
}

/** Likewise in the settings of one module. */
export function mapValues(fields: Fields, values: AnyValues, change: Visitor['expression']): AnyValues {
  return mapFields(fields, values, [], replacing(change));
}

/** Turns a fault of the text into one of its field. */
function checked<T>(text: string, path: Path, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof ExpressionError ? new FieldError(path, error.describe(text)) : error;
  }
}

/** What an expression or a script was checked with. */
interface Link {
  readonly field?: Field;
  readonly names: ReadonlySet<string>;
  readonly parameters: readonly Parameter[];
  readonly operations: number;
}

const links = new WeakMap<object, Link>();

function linker(all: readonly Parameter[]): Visitor {
  let spent = 0;
  const named = (names: ReadonlySet<string>): Parameter[] => all.filter(({ name }) => names.has(name));
  const holds = (link: Link, field: Field | undefined): boolean => {
    const now = named(link.names);
    return (
      link.field === field &&
      now.length === link.parameters.length &&
      now.every((each, i) => each === link.parameters[i])
    );
  };
  /** `check` notes what it finds under the object that it is given, and gives the count of operations. */
  const linked = <T extends object>(
    given: T,
    field: Field | undefined,
    text: string,
    path: Path,
    check: (own: T) => number,
  ): T => {
    const old = links.get(given);
    const own = old && !holds(old, field) ? { ...given } : given;
    if (!links.has(own)) {
      const operations = check(own);
      const names = namesIn(text);
      links.set(own, { field, names, parameters: named(names), operations });
    }
    const limit = expressionLimits.effectOperations;
    if ((spent += links.get(own)!.operations) > limit)
      throw new FieldError(path, `the effect's expressions together pass the limit of ${limit} operations.`);
    return own;
  };
  return {
    expression: (value, field, path) =>
      linked(value, field, value.expression, path, (own) => {
        const formula = checked(own.expression, path, () => new CheckedExpression(own.expression, field, all));
        formulas.set(own, formula);
        return formula.operations;
      }),
    script: (settings, scripts, path) =>
      linked(settings, undefined, scripts.map(([name]) => settings[name]).join('\n'), path, (own) => {
        const facts = scripts.map(([name, { sees }]) => {
          const text = own[name] as string;
          return checked(text, [...path, name], () => new CheckedScript(text, sees!, all));
        });
        scriptFacts.set(own, facts);
        return facts.reduce((sum, { operations }) => sum + operations, 0);
      }),
  };
}

/**
 * Checks every expression and script, and ties it to the parameters that it reads. It gives the same effect, unless one
 * was tied to other declarations before. Throws a `FieldError`.
 */
export function linkExpressions(effect: Effect): Effect {
  return mapEffect(effect, linker(effect.parameters));
}

/** Likewise for the modules of one system. */
export function linkSystem(system: System, path: Path, parameters: readonly Parameter[]): System {
  return mapModules(system, path, linker(parameters));
}
