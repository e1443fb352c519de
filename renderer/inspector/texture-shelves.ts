/** Sorts the library into the picker's sections, with what suits a field first. */
import { parse } from 'pathe';
import type { Path } from '../../modules/fields/validate';
import { librarySheet } from '../document/library-sheets';

export const ownFolder = "The effect's folder";

const usualOrder = [
  ownFolder,
  'Sprites',
  'Flipbooks',
  'Strips',
  'Noises',
  'Masks',
  'Flow maps',
  'Normal maps',
] as const;
type Title = (typeof usualOrder)[number];

export interface Shelf {
  readonly title: Title;
  readonly paths: readonly string[];
}

const titlesByName: [RegExp, Title][] = [
  [/^noise-/, 'Noises'],
  [/^mask-/, 'Masks'],
  [/^flow-/, 'Flow maps'],
  [/^normal-/, 'Normal maps'],
  [/^(slash|bolt|laser|ribbon)|-lane$/, 'Strips'],
];

const suitedByField: [RegExp, Title[]][] = [
  [/\.mask\.texture$/, ['Masks', ownFolder, 'Noises']],
  [/\.flow\.texture$/, ['Flow maps', ownFolder, 'Normal maps', 'Noises']],
  [/\.detail\.texture$|\.noiseTexture$/, ['Noises', ownFolder, 'Masks']],
  [/\.distortionTexture$/, ['Normal maps', ownFolder, 'Flow maps']],
  [/\.trailMaterial\.texture$/, ['Strips']],
];

function titleOf(path: string): Title {
  const sheet = librarySheet(path);
  const isFlipbook = sheet !== undefined && sheet.frameOverTime === undefined;
  return titlesByName.find(([name]) => name.test(parse(path).name))?.[1] ?? (isFlipbook ? 'Flipbooks' : 'Sprites');
}

export function shelvesFor(field: Path, library: readonly string[], own: readonly string[]): Shelf[] {
  const suited = suitedByField.find(([name]) => name.test(field.join('.')))?.[1] ?? [];
  return [...new Set([...suited, ...usualOrder])]
    .map((title) => ({ title, paths: title === ownFolder ? own : library.filter((path) => titleOf(path) === title) }))
    .filter(({ paths }) => paths.length > 0);
}
