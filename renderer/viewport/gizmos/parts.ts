/** The things of the selected system or mesh that have a place in the scene. */
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Assets } from '../../../modules/assets/assets';
import { Pose } from '../../../modules/base/pose';
import { meanScale, scaledVector } from '../../../modules/compiler/nesting/groups';
import { isContainer } from '../../../modules/format/nesting';
import { type Effect, type PlacedSystem, transformFields } from '../../../modules/format/effect';
import type { Gizmo } from '../../../modules/stack/gizmos/gizmo';
import { radiansPerDegree } from '../../../modules/stack/gizmos/lines';
import { boundsOutline } from '../../../modules/stack/gizmos/model-outline';
import { stackEntries } from '../../../modules/stack/stack';

type Place = Pick<Gizmo['values'], 'position' | 'rotation' | 'scale'>;

/** `turn` adds up the rotations alone, for handles whose axes stay square under a stretched parent. */
export interface Space {
  readonly toWorld: Matrix;
  readonly turn: Quaternion;
}

/** A gizmo in the scene. Its path starts at the effect. */
export interface Part extends Omit<Gizmo, 'space' | 'kind'> {
  readonly kind: Gizmo['kind'] | 'point';
  /** For a point, which is no field. It can only be moved. */
  moveTo?(position: Place['position']): void;
  /** What its position and rotation are relative to. */
  readonly parent: Space;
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

function emitterSpace(root: Space, parent: Space, { system, ancestors }: PlacedSystem): Space {
  const space = within(parent, system.transform);
  if (system.main.scalingMode !== 'local') return space;
  const pose = ancestors.reduceRight(
    (sum, { transform }) => sum.applyParent(Pose.of(transform)),
    Pose.of(system.transform),
  );
  const ofGroups = ancestors
    .filter(isContainer)
    .reduce((scale, { transform }) => scale * meanScale(transform.scale), 1);
  const own = Pose.of({ ...system.transform, scale: scaledVector(system.transform.scale, ofGroups) });
  return {
    ...space,
    toWorld: Matrix.FromArray(pose.resize(own).matrix()).multiply(root.toWorld),
  };
}

/** For a collider or a force field that may sit at a parameter. */
function atPoint(space: Space, { parameters }: Effect, name: unknown): Space {
  const point = parameters.find((parameter) => parameter.name === name);
  return point?.type === 'point' ? within(space, { position: point.default, rotation: [0, 0, 0] }) : space;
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
  const parent = ancestors.reduce((space, { transform }) => within(space, transform), root);
  const spaces = { effect: root, emitter: emitterSpace(root, parent, selected) };
  const ofModules = stackEntries.flatMap(([name, { gizmos }]) =>
    (system[name].enabled && gizmos ? gizmos(system[name] as never, assets) : []).flatMap((gizmo): Part[] => {
      if (!('mesh' in gizmo)) {
        const parent = atPoint(spaces[gizmo.space], effect, gizmo.values.point);
        return [{ ...gizmo, path: [...path, name, ...gizmo.path], parent }];
      }
      const index = effect.meshes.findIndex((mesh) => [mesh.name, ''].includes(gizmo.mesh));
      return index < 0 ? [] : [{ ...meshPart(effect, index, root, assets), kind: 'shape' }];
    }),
  );
  const transform = { path: [...path, 'transform'], fields: transformFields, values: system.transform };
  return [{ label: 'System', kind: 'transform', ...transform, parent, outline: { lines: [] } }, ...ofModules];
}
