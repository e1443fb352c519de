/** The points and paths among the effect's parameters, as parts that the move tool works on. */
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import type { Parameter, ParameterValue } from '../../../modules/fields/parameters';
import type { Vector3 } from '../../../modules/fields/values';
import { type Effect, transformFields } from '../../../modules/format/effect';
import { changeValue, shownValue } from '../../parameters/change-value';
import type { Editor } from '../../shell/editor';
import { type Part, partsOf } from './parts';

export function pointsIn({ type }: Parameter, value: ParameterValue): readonly Vector3[] {
  return type === 'path' ? (value as readonly Vector3[]) : type === 'point' ? [value as Vector3] : [];
}

/** Such a point is placed by its socket, and has no handle. */
export const ridesOnBone = ({ meshes }: Effect, { name }: Parameter): boolean =>
  meshes.some(({ sockets }) => sockets.some(({ point }) => point === name));

function pointParts(editor: Editor): Part[] {
  const toWorld = editor.preview.lens.effectToWorld;
  const parent = { toWorld, turn: Quaternion.FromRotationMatrix(toWorld) };
  const { effect } = editor.document;
  return effect.parameters.flatMap((parameter) => {
    if (ridesOnBone(effect, parameter)) return [];
    const points = pointsIn(parameter, shownValue(editor, parameter));
    const isPath = parameter.type === 'path';
    return points.map((position, i): Part => ({
      label: isPath ? `${parameter.name} point ${i + 1}` : `Point ${parameter.name}`,
      kind: 'point',
      path: ['parameters', parameter.name, i],
      fields: transformFields,
      values: { position, rotation: [0, 0, 0] },
      parent,
      outline: { lines: [] },
      moveTo: (place) => changeValue(editor, parameter, isPath ? points.with(i, place) : place),
    }));
  });
}

/** Those of the selection, and then the points. */
export function allParts(editor: Editor): Part[] {
  const { document, preview } = editor;
  const { selected, selectedMesh } = document;
  const selection = { effect: preview.standIn.effect, selected, selectedMesh };
  return [...partsOf(selection, preview.lens.effectToWorld, preview.scene?.assets), ...pointParts(editor)];
}
