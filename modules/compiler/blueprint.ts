import { memoized } from '../base/memoized';
import type { Parameter } from '../fields/parameters';
import type { System } from '../format/effect';
import { emission } from '../stack/emission';
import { looksOf } from '../stack/material-looks';
import type { Module } from '../stack/module';
import { editedModules, type ModuleName, stack, stackEntries } from '../stack/stack';
import { isOneTick } from '../stack/ticks';
import { isSameStructure, structureOf } from './binder';
import { isExpression } from '../fields/values';

/** All that a system's kernels are built from, and take their values from. */
export interface Blueprint {
  readonly system: System;
  /** For each entry of Sub Emitters, the system that it emits. */
  readonly linked: readonly (System | undefined)[];
  /** Those of the effect's that it may read. */
  readonly parameters: readonly Parameter[];
  readonly isSubEmitter: boolean;
  /** Some parent turns its births. */
  readonly isAimed?: boolean;
  /** `emit` has set a 3D size, a 3D rotation or a spin. They take columns, so they wait for their first use. */
  readonly wideOverrides: boolean;
  /** A collider that it meets has moved. Sweeping those costs more, so it waits for the first. */
  readonly meetsMovers: boolean;
  /** It has been given a height field to collide with. */
  readonly meetsGround?: boolean;
  /** Its step is not one tick, and it has something that goes by ticks. */
  readonly isRetimed: boolean;
}

export function needsRetiming({ main, collision, trigger, forceOverLifetime: force }: System, step: number): boolean {
  const goesByTicks = collision.enabled || trigger.enabled || (force.enabled && force.randomized);
  return goesByTicks && !isOneTick(step * main.simulationSpeed);
}

const isMaterial = (name: ModuleName): name is 'material' | 'trailMaterial' =>
  name === 'material' || name === 'trailMaterial';

/** A material is the host's business, but for what differs from particle to particle. */
function looksInKernels(system: System, name: ModuleName): readonly string[] {
  return isMaterial(name) ? looksOf(system[name]) : [];
}

/** What shapes a module's kernels, beyond the modes of its fields. */
function extrasOf(system: System, name: ModuleName): readonly string[] {
  return (
    stack[name].offAtZero?.filter((field) => Reflect.get(system[name], field) !== 0) ?? looksInKernels(system, name)
  );
}

export function modulesInKernels(system: System): [ModuleName, Module][] {
  return stackEntries.filter(
    ([name, module]) => system[name].enabled && (!module.onHost || looksInKernels(system, name).length > 0),
  );
}

/** A parent's kernels work out the delay of a sub-emitter, if that is an expression, and draw its random values. */
const linkText = ({ main: { startDelay, sharesSeed } }: System): string =>
  `${sharesSeed}${isExpression(startDelay) && startDelay.expression}`;

const layoutOf = (parameters: readonly Parameter[]): string =>
  parameters.map(({ name, type }) => `${type} ${name}`).join();

/** A quick test for an edit. It may say no where the keys would be equal. */
export function hasSameStructure(a: Blueprint, b: Blueprint): boolean {
  const isAlike = (name: ModuleName): boolean =>
    isSameStructure(stack[name].fields, a.system[name], b.system[name]) &&
    (!(isMaterial(name) || stack[name].offAtZero) ||
      String(extrasOf(a.system, name)) === String(extrasOf(b.system, name)));
  const emitsAlike = (child: System | undefined, i: number): boolean =>
    child === b.linked[i] ||
    (!!child &&
      !!b.linked[i] &&
      linkText(child) === linkText(b.linked[i]) &&
      isSameStructure(emission.fields, child.emission, b.linked[i].emission));
  return (
    a.isSubEmitter === b.isSubEmitter &&
    a.wideOverrides === b.wideOverrides &&
    a.meetsMovers === b.meetsMovers &&
    a.meetsGround === b.meetsGround &&
    a.isAimed === b.isAimed &&
    a.isRetimed === b.isRetimed &&
    (a.parameters === b.parameters || layoutOf(a.parameters) === layoutOf(b.parameters)) &&
    a.linked.length === b.linked.length &&
    a.linked.every(emitsAlike) &&
    editedModules(a.system, b.system).every(isAlike)
  );
}

/** An edit leaves most systems the same objects. */
const structureOfSystem = memoized((system: System): string =>
  JSON.stringify(
    modulesInKernels(system).map(([name, { fields }]) => [
      name,
      structureOf(fields, system[name]),
      extrasOf(system, name),
    ]),
  ),
);

/** Equal for blueprints that differ only in values. */
export function structureKey({
  system,
  linked,
  parameters,
  isSubEmitter,
  wideOverrides,
  meetsMovers,
  meetsGround,
  isAimed,
  isRetimed,
}: Blueprint): string {
  return (
    structureOfSystem(system) +
    JSON.stringify([
      linked.map((child) => child?.emission.enabled && [structureOf(emission.fields, child.emission), linkText(child)]),
      layoutOf(parameters),
      isSubEmitter,
      wideOverrides,
      meetsMovers,
      meetsGround,
      isAimed,
      isRetimed,
    ])
  );
}
