/** The formulas that shade one style with one sprite, and their values. */
import { Texture } from '../../shaders/language/shader/inputs';
import { type Leaf, leavesIn, shapeOf } from '../../shaders/language/shader/values';
import { readPart, type RecordPart } from '../../shaders/particle/record';
import type { Formula, Vertex } from '../../shaders/particle/shading';
import type { Draw, Feature, SpriteFacts } from '../stack/features/feature';
import { featuresOf, settingsInUse } from '../stack/material-fields';
import { imageName } from '../stack/material-images';
import type { DrawStyle } from './draw-style';

export interface Ingredient {
  /** A feature's, or `place` for any render mode. A particle has at most one ingredient of each name. */
  readonly name: string;
  /** Equal for those of one name that can share their code. */
  readonly shape: string;
  readonly formula: NonNullable<Feature['formula']>;
  readonly values: object;
  readonly leaves: readonly Leaf[];
}

export interface Recipe {
  readonly ingredients: readonly Ingredient[];
  /** Of its record, and from the start of that to the last that it reads. */
  readonly words: number;
  readonly wordsRead: number;
  /** One end of its record lies in another cell. */
  readonly isLinked: boolean;
  /** The names of its images. */
  readonly images: readonly string[];
}

function ingredient(name: string, formula: Ingredient['formula'], values: object, variant = ''): Ingredient {
  return { name, formula, values, shape: variant + shapeOf(values), leaves: leavesIn(values) };
}

const partsRead = (parts: readonly RecordPart[], { word }: Vertex): Vertex['parts'] =>
  Object.fromEntries(parts.map((part) => [part.name, readPart(part, word)]));

const layoutOf = (parts: readonly RecordPart[]): string => JSON.stringify(parts);

/** `outlines` are the sprite's, for a style that is cropped. */
export function recipeOf(style: DrawStyle, sprite: SpriteFacts, outlines?: Float32Array): Recipe {
  const { settings, sheet, isTrail, record, placing, images } = style;
  const draw: Draw = {
    sheet,
    outlines,
    sprite,
    image: (field) => images[imageName(field)] && new Texture(imageName(field)),
  };
  // What only features read is left out of the render mode's shape, or each mix of features would repeat the mode's code.
  const placed = record.parts.filter(({ name }) => !record.shadingParts.includes(name));
  const place: Formula<unknown>['place'] = (values, vertex) => {
    const parts = { ...vertex.parts, ...partsRead(placed, vertex) };
    const corner = placing.place(values, { ...vertex, parts });
    for (const name of record.shadingParts) if (parts[name]) vertex.parts[name] = parts[name];
    return corner;
  };
  const ingredients = [
    ingredient('place', { place, surface: placing.surface }, placing.values, placing.name + layoutOf(placed)),
  ];
  for (const part of record.parts.filter((part) => !placed.includes(part))) {
    const vertex: Formula<unknown>['vertex'] = (_, at) => Object.assign(at.parts, partsRead([part], at));
    ingredients.push(ingredient(`${part.name} part`, { vertex }, {}, layoutOf([part])));
  }
  for (const [name, { look, formula, values }] of featuresOf(settings)) {
    // A trail's segments carry no other feature's `look`.
    const given = (!look || !isTrail || name === 'dissolve') && values?.(settingsInUse(settings), draw);
    if (given) ingredients.push(ingredient(name, formula!, given));
  }
  const wordsRead = Math.max(record.words, ...record.parts.flatMap(({ words }) => words.at(-1)! + 1));
  return { ingredients, words: record.words, wordsRead, isLinked: isTrail, images: Object.keys(images) };
}
