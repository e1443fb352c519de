/** The things of the selected system or mesh that have a place in the scene. */
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AnyValues, Fields } from '../../../modules/fields/fields';
import type { Path } from '../../../modules/fields/validate';
import { type Effect, type PlacedSystem, type Transform, transformFields } from '../../../modules/format/effect';
import type { Assets } from '../../../modules/assets/assets';
import { fields as shapeFields } from '../../../modules/stack/shape/fields';
import { colliderFields, forceFieldFields } from '../../../modules/stack/world';
import type { Outline, Knob } from './outline';
import { type Line, radiansPerDegree } from './lines';
import { boundsOutline, modelOutline } from './model-outline';
import { shapeOutline, sizeKnobs } from './shape-outline';
import { colliderOutline, forceFieldOutline } from './world-outlines';

type Place = Pick<Transform, 'position' | 'rotation'> & Partial<Transform>;

/** Rotations add up apart from the matrix, as in the simulation, so a stretched parent skews no axes. */
export interface Space {
  readonly toWorld: Matrix;
  readonly turn: Quaternion;
}

export interface Part {
  /** Unique among the parts of one selection. */
  readonly label: string;
  readonly kind: 'transform' | 'shape' | 'collider' | 'trigger' | 'field';
  /** Of the object that holds `values`. */
  readonly path: Path;
  readonly fields: Fields;
  readonly values: Place & AnyValues;
  /** What its position and rotation are relative to. */
  readonly parent: Space;
  readonly outline: Outline;
  /** Knobs for its own scale, and so not under it. */
  readonly scaleKnobs?: readonly Knob[];
}

export interface Selection {
  readonly effect: Effect;
  readonly selected: PlacedSystem | undefined;
  readonly selectedMesh: number | undefined;
}

export function turnOf([x, y, z]: Place['rotation']): Quaternion {
  return Quaternion.FromEulerVector(new Vector3(x, y, z).scale(radiansPerDegree));
}

export function within(parent: Space, { position, rotation, scale = [1, 1, 1] }: Place): Space {
  const own = Matrix.Compose(new Vector3(...scale), turnOf(rotation), new Vector3(...position));
  return { toWorld: own.multiply(parent.toWorld), turn: parent.turn.multiply(turnOf(rotation)) };
}

function emitterSpace(parent: Space, { system, ancestors }: PlacedSystem): Space {
  const { toWorld, turn } = within(parent, system.transform);
  const scaledBy = system.main.scalingMode === 'local' ? [system] : [...ancestors, system];
  const scale = scaledBy.reduce((sum, { transform }) => sum.multiplyByFloats(...transform.scale), Vector3.One());
  return { toWorld: Matrix.Compose(scale, turn, toWorld.getTranslation()), turn };
}

function meshPart(effect: Effect, index: number, parent: Space, assets?: Pick<Assets, 'model'>): Part {
  const { model, transform: values } = effect.meshes[index];
  const surface = assets?.model(model)?.rest;
  const outline = { lines: [], faint: surface ? boundsOutline(surface) : [] };
  const path = ['meshes', index, 'transform'];
  return { label: 'Mesh', kind: 'transform', path, fields: transformFields, values, parent, outline };
}

/** The transform comes first. Modules that are off have no parts. */
export function partsOf(selection: Selection, effectToWorld: Matrix, assets?: Pick<Assets, 'model'>): Part[] {
  const { effect, selected, selectedMesh } = selection;
  const root = { toWorld: effectToWorld, turn: Quaternion.FromRotationMatrix(effectToWorld) };
  if (selectedMesh !== undefined) return [meshPart(effect, selectedMesh, root, assets)];
  if (!selected) return [];
  const { system, path, ancestors } = selected;
  const { shape, collision, trigger, externalForces } = system;
  const parent = ancestors.reduce((space, { transform }) => within(space, transform), root);

  const shapeParts = (): Part[] => {
    if (shape.shapeType === 'dissolveEdge') {
      const index = effect.meshes.findIndex(({ name }) => [name, ''].includes(shape.dissolvingMesh));
      return index < 0 ? [] : [{ ...meshPart(effect, index, root, assets), kind: 'shape' }];
    }
    const model = (): Line[] => {
      const surface = assets?.model(shape.mesh)?.rest;
      return surface ? modelOutline(surface) : [];
    };
    const own = {
      path: [...path, 'shape'],
      fields: shapeFields,
      values: shape,
      parent: emitterSpace(parent, selected),
    };
    return [
      { label: 'Shape', kind: 'shape', ...own, outline: shapeOutline(shape, model), scaleKnobs: sizeKnobs(shape) },
    ];
  };
  const listed = <Item extends Part['values']>(
    [title, kind]: [string, Part['kind']],
    at: Path,
    fields: Fields,
    items: readonly Item[],
    outlineOf: (item: Item) => Outline,
  ): Part[] =>
    items.map((values, i) => ({
      ...{ label: `${title} ${i + 1}`, kind, path: [...path, ...at, i] },
      ...{ fields, values, parent: root, outline: outlineOf(values) },
    }));

  const transform = { path: [...path, 'transform'], fields: transformFields, values: system.transform };
  const colliders = collision.enabled ? collision.colliders : [];
  const triggers = trigger.enabled ? trigger.colliders : [];
  const forces = externalForces.enabled ? externalForces.forceFields : [];
  return [
    { label: 'System', kind: 'transform', ...transform, parent, outline: { lines: [] } },
    ...(shape.enabled ? shapeParts() : []),
    ...listed(['Collider', 'collider'], ['collision', 'colliders'], colliderFields, colliders, colliderOutline),
    ...listed(['Trigger', 'trigger'], ['trigger', 'colliders'], colliderFields, triggers, colliderOutline),
    ...listed(['Force field', 'field'], ['externalForces', 'forceFields'], forceFieldFields, forces, forceFieldOutline),
  ];
}
