/** An effect in memory: immutable, with every module present and every field filled in. */
import { doc, editorOnly } from '../fields/editor-only';
import type { Dissolve, meshFields } from '../stack/mesh-dissolve';
import { choice, defaultsOf, integer, list, number, text, toggle, type Values, vector } from '../fields/fields';
import type { Parameter, Variant } from '../fields/parameters';
import type { Path } from '../fields/validate';
import { stackEntries, type StackSettings } from '../stack/stack';
import { signalFields } from './signal-fields';

export const formatName = 'kunai-vfx';
export const formatVersion = 1;

export const detailFields = {
  cullDistance: number(0, {
    unit: doc('m'),
    min: 0,
    help: doc('In a game it fades out toward this distance from the camera, and is culled beyond. 0 is off.'),
  }),
  detailLevels: list(
    {
      distance: number(30, { unit: doc('m'), min: 0, help: doc('From the camera.') }),
      emission: number(0.5, { min: 0, max: 1, help: doc('The share of births that is left at that distance.') }),
    },
    {
      maxLength: 8,
      following: editorOnly(({ distance, emission }) => ({ distance: distance + 30, emission: emission / 2 })),
      help: doc('Thin the emission with distance, smoothly from one level to the next.'),
    },
  ),
};

/** Those that every effect needs. */
export const plainEffectFields = {
  name: text('Effect', { help: doc('The name of the effect.') }),
  seed: integer(0, { min: 0, max: 2 ** 32 - 1, help: doc('Another seed gives other random values.') }),
  step: number(1 / 60, { unit: doc('s'), min: 0.001, max: 1, help: doc('The fixed step of the simulation.') }),
  previewHeight: number(0, {
    label: doc('Height'),
    unit: doc('m'),
    min: -1000,
    max: 1000,
    help: doc('How far above its ground the editor shows the effect, as for a muzzle flash. A game ignores it.'),
  }),
};

export const effectFields = { ...plainEffectFields, ...detailFields, ...signalFields };

export const systemFields = {
  name: text('Particles', { help: doc('The name that a game finds the system by. It also seeds its random values.') }),
  active: toggle(true, { help: doc('When off, neither it nor the systems below it emit.') }),
  backend: choice(['cpu', 'gpu', 'auto'], {
    label: doc('Back End'),
    help: doc('Where it runs. Both give the same particles. Auto picks the GPU for a large system.'),
  }),
};

export const transformFields = {
  position: vector([0, 0, 0], { unit: doc('m'), help: doc('Relative to the parent.') }),
  rotation: vector([0, 0, 0], { unit: doc('°'), help: doc('About Z, then X, then Y.') }),
  scale: vector([1, 1, 1], { help: doc('Scales the positions, speeds and sizes of the particles.') }),
};

export type BackendChoice = Values<typeof systemFields>['backend'];
export type Backend = Exclude<BackendChoice, 'auto'>;
export type Transform = Values<typeof transformFields>;

/** Has a whole effect loop or play once, whatever its systems say. */
export type Playback = 'loop' | 'once';

/** A reference to another effect, and what differs in this use of it. */
export interface NestedEffect {
  readonly file: string;
  /** Empty for the defaults. */
  readonly variant: string;
  /** By the names of its parameters. They come before the variant's. */
  readonly values: Readonly<Record<string, unknown>>;
  /** For its parameters, the outer effect's that they follow. They come before `values`. An empty name binds nothing. */
  readonly bindings: Readonly<Record<string, string>>;
  readonly playback?: Playback;
}

export interface System extends Values<typeof systemFields>, StackSettings {
  /** With either of these it emits nothing itself. No effect that is playing has them. */
  readonly group?: boolean;
  readonly nested?: NestedEffect;
  readonly transform: Transform;
  readonly children: readonly System[];
}

export interface EffectMesh extends Values<typeof meshFields> {
  readonly transform: Transform;
  readonly dissolve: Dissolve;
}

export interface Effect extends Values<typeof effectFields> {
  /** Where a text editor finds the JSON Schema. Kunai only keeps it. */
  readonly $schema?: string;
  readonly playback?: Playback;
  readonly parameters: readonly Parameter[];
  readonly variants: readonly Variant[];
  readonly systems: readonly System[];
  readonly meshes: readonly EffectMesh[];
}

/** The transform of a mesh. */
export const meshTransformFields = {
  ...transformFields,
  position: { ...transformFields.position, help: doc('Relative to the effect.') },
  scale: { ...transformFields.scale, help: doc('Stretches the model along its own axes.') },
};

/** A system with every optional module off. */
export function bareSystem(): System {
  const modules = stackEntries.map(([name, { fields, alwaysOn }]) => [
    name,
    { enabled: !!alwaysOn, ...defaultsOf(fields) },
  ]);
  return {
    ...defaultsOf(systemFields),
    transform: defaultsOf(transformFields),
    ...(Object.fromEntries(modules) as StackSettings),
    children: [],
  };
}

export interface PlacedSystem {
  readonly system: System;
  /** From the effect, such as `['systems', 0, 'children', 1]`. */
  readonly path: Path;
  /** From the top level down to the parent. */
  readonly ancestors: readonly System[];
}

/** It and all above it are active. */
export const isSwitchedOn = ({ system, ancestors }: Pick<PlacedSystem, 'system' | 'ancestors'>): boolean =>
  system.active && ancestors.every(({ active }) => active);

/** Depth first. */
export function allSystems(effect: Effect): PlacedSystem[] {
  const all: PlacedSystem[] = [];
  const walk = (systems: readonly System[], at: Path, ancestors: readonly System[]): void =>
    systems.forEach((system, i) => {
      const path = [...at, i];
      all.push({ system, path, ancestors });
      if (system.children.length > 0) walk(system.children, [...path, 'children'], [...ancestors, system]);
    });
  walk(effect.systems, ['systems'], []);
  return all;
}

export function mapSystems(effect: Effect, change: (system: System) => System): Effect {
  const walk = (systems: readonly System[]): System[] =>
    systems.map((system) => ({ ...change(system), children: walk(system.children) }));
  return { ...effect, systems: walk(effect.systems) };
}
