/** The shader of a draw, with no engine in it. */
import { bool, type Float, int, type IntLike } from '../../shaders/language/scalars';
import {
  attribute,
  recordWord,
  type Table,
  Texture,
  uniform,
  uniformTable,
  vec4Of,
} from '../../shaders/language/shader/inputs';
import type { Stages } from '../../shaders/language/shader/stages';
import { SlotTexture } from '../../shaders/language/shader/texture-slots';
import { argumentsOf } from '../../shaders/language/shader/values';
import { vec2, type Vec4 } from '../../shaders/language/vectors';
import { cellWords, rowBits } from '../../shaders/particle/record';
import { isSecondCopy } from '../../shaders/particle/second-copy';
import { type FormulaUse, type ParticleFormula, particleFormula } from '../../shaders/particle/shade';
import type { Formula, Pass } from '../../shaders/particle/shading';
import { Lazy } from '../base/lazy';
import { type Bits, DrawLayout, type Row, type Variant } from './draw-layout';
import type { Ingredient, Recipe } from './draw-recipe';

function formulaOf({ formula }: Ingredient): Formula<unknown> {
  return formula instanceof Lazy ? formula.code : formula;
}

/** What holds the rows: a float texture for all shared draws, and a uniform for a draw of one system. */
export const [tableName, valuesName] = ['drawTable', 'drawValues'];
/** The uniform whose X is where a shared draw's rows begin. */
export const firstRowName = 'firstRow';
/** In texels. Babylon makes a buffer for each upload whose rows are a multiple of 256 bytes. */
export const tableWidth = 500;

/** Of the 16 textures that any device can bind, one is the table, one the scene's depth and one its colour grading. */
export const mostSlots = 13;

/** Few counts, so that most further images need no further shader. */
export const slotsFor = (images: number): number => [1, 2, 4, 8].find((slots) => slots >= images) ?? mostSlots;

function tableTexel(index: Float): Vec4 {
  const row = index
    .add(0.5)
    .mul(1 / tableWidth)
    .floor();
  return new Texture(tableName).load(vec2(index.sub(row.mul(tableWidth)), row));
}

/**
 * Shades the materials of some recipes. What they all share is compiled in, and the rest is chosen for each particle.
 */
export class DrawShader {
  /** Equal for those with the same code in the same pass. */
  readonly key: string;
  /** From one instance to the next, and how many each may read. */
  readonly words: number;
  readonly wordsRead: number;
  readonly layout: DrawLayout;
  /** The length of the uniform, in rows of four floats, or 0 for a shared draw. */
  readonly uniformRows: number = 0;

  constructor(
    recipes: readonly Recipe[],
    readonly slots: number,
    isShared: boolean,
  ) {
    const layout = (this.layout = new DrawLayout(recipes));
    this.wordsRead = recipes.reduce((most, { wordsRead }) => Math.max(most, wordsRead), 0);
    // Where all records are as wide and read no neighbour, each is one instance.
    this.words = recipes.every(({ words, isLinked }) => words === this.wordsRead && !isLinked)
      ? this.wordsRead
      : cellWords;
    if (!isShared) this.uniformRows = Math.max(...recipes.map((recipe) => rowsIn(layout.rowOf(recipe)!)));
    this.key = [layout.key, slots, this.uniformRows].join();
  }

  /** There is none for a recipe that it cannot shade. */
  rowOf(recipe: Recipe): Row | undefined {
    const fits = this.words === cellWords || (recipe.words === this.words && !recipe.isLinked);
    const row =
      fits && recipe.wordsRead <= this.wordsRead && recipe.images.length <= this.slots
        ? this.layout.rowOf(recipe)
        : undefined;
    return row && (this.uniformRows === 0 || rowsIn(row) <= this.uniformRows) ? row : undefined;
  }

  /** `table` reads anywhere in the table, and `own` in the particle's row. An instance that never `shows` has no area. */
  formula(
    pass: Pass,
    table = uniformTable(valuesName, this.uniformRows),
    own: (row: number) => Vec4 = table,
    shows = bool(true),
  ): ParticleFormula {
    const floatAt = (at: number): Float => own(at >> 2).parts[at & 3];
    const hasBits = ({ at, shift, count }: Bits, value: number): FormulaUse['isOn'] =>
      floatAt(at)
        .toInt()
        .and(((1 << count) - 1) << shift)
        .equals(value << shift);
    const argumentAt = ({ example, places }: Variant, index: number): unknown => {
      const [at, leaf] = [places[index], example.leaves[index]];
      if (typeof at !== 'number') return typeof at === 'boolean' ? bool(at) : hasBits(at, 1);
      if (leaf instanceof Texture) return new SlotTexture(floatAt(at).toInt(), this.slots);
      return leaf instanceof Float32Array ? (row: IntLike) => table(floatAt(at).toInt().add(row)) : floatAt(at);
    };
    // Where some materials draw their model twice, the others leave out its second copy.
    const twice = this.layout.choices.find(({ name }) => name === 'farFaces')?.selector;
    if (twice) shows = shows.and(hasBits(twice, 0).and(isSecondCopy()).not());
    return (vertex, fragment) => {
      const uses = this.layout.choices.flatMap(({ name, variants, selector }) =>
        variants.map((variant, i): FormulaUse => ({
          formula: formulaOf(variant.example),
          isOn: selector ? hasBits(selector, i + 1) : bool(true),
          shows: name === 'place' || name === 'crop' ? shows : undefined,
          values: () => argumentsOf<object>(variant.example.values, (index) => argumentAt(variant, index)),
        })),
      );
      return particleFormula(uses, pass, vertex, fragment);
    };
  }

  /** For a rasteriser, with the records as attributes of instances. */
  stages(pass: Pass): Stages {
    return (fragment, flat) => {
      const vertex = { position: attribute('position', 3).xyz, word: recordWord, parts: {} };
      if (this.uniformRows > 0) return this.formula(pass)(vertex, fragment);
      const number = recordWord(0).and((1 << rowBits) - 1);
      const start = uniform(firstRowName).x.add(
        number
          .sub(1)
          .max(0)
          .toFloat()
          .mul(this.layout.floats / 4),
      );
      const startAgain = flat('rowStart', vec4Of(start.nodes())).x;
      const table: Table = (index) => tableTexel(int(index).toFloat());
      const own = (row: number): Vec4 => flat(`row${row}`, tableTexel(start.add(row)), tableTexel(startAgain.add(row)));
      return this.formula(pass, table, own, number.greater(0))(vertex, fragment);
    };
  }
}

function rowsIn({ floats, tables }: Row): number {
  return tables.reduce((sum, { table }) => sum + table.length, floats.length) / 4;
}
