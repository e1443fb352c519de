import { dissolveFields, meshFields } from '../../modules/stack/mesh-dissolve';
import type { Fields } from '../../modules/fields/fields';
import { meshTransformFields } from '../../modules/format/effect';
import type { Module } from '../../modules/stack/module';

const { name, ...modelFields } = meshFields;
export const meshIdentityFields = { name };

/** The dissolve's fields from one up to, but not including, another. */
function between(first: keyof typeof dissolveFields, next?: keyof typeof dissolveFields): Fields {
  const names = Object.keys(dissolveFields);
  return Object.fromEntries(Object.entries(dissolveFields).slice(names.indexOf(first), next && names.indexOf(next)));
}

const foldout = (title: string, help: string, fields: Fields): Module => ({ title, help, fields, alwaysOn: true });

/** Each with the part of the mesh that holds its values, if that is not the mesh itself. */
export const meshFoldouts: readonly { module: Module; part?: 'transform' | 'dissolve' }[] = [
  { module: foldout('Transform', 'Where the model stands.', meshTransformFields), part: 'transform' },
  { module: foldout('Model', 'What dissolves, and how it moves.', modelFields) },
  {
    module: foldout('Dissolve', 'How much has gone, and what goes first.', between('mask', 'edgeWidth')),
    part: 'dissolve',
  },
  { module: foldout('Edge', 'The colours at the cut.', between('edgeWidth', 'swell')), part: 'dissolve' },
  { module: foldout('Swell and Pull', 'Moves vertices as the cut nears them.', between('swell')), part: 'dissolve' },
];
