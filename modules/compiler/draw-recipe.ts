/** The formulas that shade one style with one sprite, and their values. */
import { Texture } from '../../shaders/language/shader/inputs';
import { type Leaf, leavesIn, shapeOf } from '../../shaders/language/shader/values';
import { readPart, type RecordPart } from '../../shaders/particle/record';
import type { Formula, Vertex } from '../../shaders/particle/shading';
import type { Rgba } from '../fields/values';
import { type Draw, type Feature, linear, type SpriteFacts } from '../stack/features/feature';
import { featuresOf, settingsInUse } from '../stack/material-fields';
import { imageName, type Images } from '../stack/material-images';
import { looksOf, valueAt } from '../stack/material-looks';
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

/** What the features' values can go by. */
function drawOf(style: DrawStyle, files: Images<SpriteFacts>, outlines?: Float32Array): Draw {
  const { settings, sheet, images, repeats, model, isCard = false } = style;
  const looks = looksOf(settings);
  const lookOf = <T>(
    field: string,
    constant: (value: never) => T,
    place: (at: number) => T,
  ): { varies: boolean; value: T } => {
    const varies = looks.includes(field);
    return { varies, value: varies ? place(looks.indexOf(field)) : constant(valueAt(settings, field) as never) };
  };
  return {
    ...{ sheet, outlines, repeats, model, isCard },
    sprite: files.sprite,
    image: (field) => images[imageName(field)] && new Texture(imageName(field)),
    sizeOf: (field) => files[imageName(field)] ?? files.sprite,
    number: (field) => lookOf(field, (value: number | undefined) => value ?? 0, Number),
    light: (field) =>
      lookOf(
        field,
        (color: Rgba) => linear(color, color[3]).slice(0, 3),
        (at) => [at, 0, 0],
      ),
  };
}

/** `outlines` are the sprite's, for a style that is cropped. */
export function recipeOf(style: DrawStyle, files: Images<SpriteFacts>, outlines?: Float32Array): Recipe {
  const { settings, isTrail, record, placing, images } = style;
  const draw = drawOf(style, files, outlines);
  // What only features read is left out of the render mode's shape, or each mix of features would repeat the mode's code.
  const placed = record.parts.filter(({ name }) => !record.shadingParts.includes(name.replace('head ', '')));
  const place: Formula<unknown>['place'] = (values, vertex) =>
    placing.place(values, { ...vertex, parts: { ...vertex.parts, ...partsRead(placed, vertex) } });
  const ingredients = [
    ingredient('place', { place, surface: placing.surface }, placing.values, placing.name + layoutOf(placed)),
  ];
  for (const name of record.shadingParts) {
    // A segment has the part at each of its ends.
    const ends = record.parts.filter((part) => part.name.replace('head ', '') === name);
    const vertex: Formula<unknown>['vertex'] = (_, { parts, position, word }) => {
      const [own, head] = ends.map((part) => readPart(part, word));
      parts[name] = head ? position.x.greater(0).select(head, own) : own;
    };
    if (ends.length > 0) ingredients.push(ingredient(`${name} part`, { vertex }, {}, layoutOf(ends)));
  }
  for (const [name, { formula, values }] of featuresOf(settings)) {
    const given = values?.(settingsInUse(settings), draw);
    if (given) ingredients.push(ingredient(name, formula!, given));
  }
  const wordsRead = Math.max(record.words, ...record.parts.flatMap(({ words }) => Math.max(...words) + 1));
  return { ingredients, words: record.words, wordsRead, isLinked: isTrail, images: Object.keys(images) };
}
