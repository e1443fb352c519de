import { memoized } from '../base/memoized';
import type { System } from '../format/effect';
import { emission } from '../stack/emission';
import { dissolves } from '../stack/material-fields';
import type { Module } from '../stack/module';
import { type ModuleName, stackEntries } from '../stack/stack';
import { structureOf } from './binder';

/** All that a system's kernels are built from, and take their values from. */
export interface Blueprint {
  readonly system: System;
  /** For each entry of Sub Emitters, the system that it emits. */
  readonly linked: readonly (System | undefined)[];
  readonly isSubEmitter: boolean;
  /** `emit` has set a 3D size, a 3D rotation or a spin. They take columns, so they wait for their first use. */
  readonly wideOverrides: boolean;
}

/** A material is the host's business, until it dissolves: the amount is worked out for each particle. */
function isDissolving(system: System, name: ModuleName): boolean {
  return (name === 'material' || name === 'trailMaterial') && dissolves(system[name]);
}

export function modulesInKernels(system: System): [ModuleName, Module][] {
  return stackEntries.filter(
    ([name, module]) => system[name].enabled && (!module.onHost || isDissolving(system, name)),
  );
}

/** Whether both hold the very same settings, which are immutable. */
export function isSameBlueprint(a: Blueprint, b: Blueprint): boolean {
  return (
    a.system === b.system &&
    a.isSubEmitter === b.isSubEmitter &&
    a.wideOverrides === b.wideOverrides &&
    a.linked.every((child, i) => child === b.linked[i])
  );
}

/** An edit leaves most systems the same objects. */
const structureOfSystem = memoized((system: System): string =>
  JSON.stringify(modulesInKernels(system).map(([name, { fields }]) => [name, structureOf(fields, system[name])])),
);

/** Equal for blueprints that differ only in values. */
export function structureKey({ system, linked, isSubEmitter, wideOverrides }: Blueprint): string {
  return (
    structureOfSystem(system) +
    JSON.stringify([
      linked.map((child) => child?.emission.enabled && structureOf(emission.fields, child.emission)),
      isSubEmitter,
      wideOverrides,
    ])
  );
}
