/** The points and paths among the effect's parameters, as parts that the move tool works on. */
import { Quaternion } from '@babylonjs/core/Maths/math.vector.js';
import { transformFields } from '../../../modules/format/effect';
import { changeValue, shownValue } from '../../parameters/change-value';
import { pointsIn, ridesOnBone } from '../../parameters/points';
import type { Editor } from '../../shell/editor';
import { type Part, partsOf } from './parts';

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
