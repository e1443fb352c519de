/** Which formulas a shader holds, and where it finds each material's choices and values: in the material's row of floats. */
import { Texture } from '../../shaders/language/shader/inputs';
import { Clock } from '../../shaders/language/shader/values';
import { features } from '../stack/material-fields';
import type { Ingredient, Recipe } from './draw-recipe';

/** Some bits of a float of the row, which holds a whole number. */
export interface Bits {
  readonly at: number;
  readonly shift: number;
  readonly count: number;
}

export interface Variant {
  readonly example: Ingredient;
  /** For each leaf: its float, its bit, or the flag that all materials agree on. */
  readonly places: (number | Bits | boolean)[];
}

/** The ingredients of one name. */
export interface Choice {
  readonly name: string;
  readonly variants: Variant[];
  /** They count the variants from 1, and are 0 for none. There are none where all materials have the one variant. */
  selector?: Bits;
}

/** One material's floats, and which of them each draw must fill in. */
export interface Row {
  readonly floats: Float32Array;
  readonly clocks: { readonly at: number; readonly clock: Clock }[];
  /** Each takes the slot of one of the recipe's images. */
  readonly images: { readonly at: number; readonly image: number }[];
  /** Each takes the place of a table. One copy serves many rows, so it is noted when and where that was added. */
  readonly tables: { readonly at: number; readonly table: Float32Array; addedAt: number; place: number }[];
}

/** A float holds no more exactly. */
const bitsEach = 24;

const featureNames = Object.keys(features);
const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export class DrawLayout {
  /** In the order in which their formulas run. */
  readonly choices: Choice[];
  /** Of a row, in fours. */
  readonly floats: number;
  /** Equal for layouts with the same code, whatever the order of their recipes. */
  readonly key: string;

  constructor(recipes: readonly Recipe[]) {
    const all = recipes.flatMap(({ ingredients }) => ingredients);
    let [floats, shift] = [0, bitsEach];
    const takeBits = (count: number): Bits => {
      if (shift + count > bitsEach) [floats, shift] = [floats + 1, 0];
      return { at: floats - 1, shift: (shift += count) - count, count };
    };
    const names = [...new Set(all.map(({ name }) => name))];
    names.sort((a, b) => featureNames.indexOf(a) - featureNames.indexOf(b) || byText(a, b));
    this.choices = names.map((name) => {
      const named = all.filter((each) => each.name === name);
      const variants = [...new Set(named.map(({ shape }) => shape))].sort().map((shape): Variant => {
        const [example, ...others] = named.filter((each) => each.shape === shape);
        const places = example.leaves.map((leaf, i) =>
          typeof leaf !== 'boolean' ? 0 : others.every(({ leaves }) => leaves[i] === leaf) ? leaf : takeBits(1),
        );
        return { example, places };
      });
      const isFixed = variants.length === 1 && named.length === recipes.length;
      return { name, variants, selector: isFixed ? undefined : takeBits(32 - Math.clz32(variants.length)) };
    });
    for (const { variants } of this.choices) {
      // A material has only one variant, so they share their floats.
      const start = floats;
      for (const { places } of variants) {
        let next = start;
        places.forEach((place, i) => place === 0 && (places[i] = next++));
        floats = Math.max(floats, next);
      }
    }
    this.floats = (floats + 3) & ~3;
    this.key = JSON.stringify(
      this.choices.map(({ name, variants, selector }) => [
        name,
        selector,
        variants.map(({ example, places }) => [example.shape, places]),
      ]),
    );
  }

  /** There is none for a recipe that needs other code. */
  rowOf({ ingredients, images }: Recipe): Row | undefined {
    const row: Row = { floats: new Float32Array(this.floats), clocks: [], images: [], tables: [] };
    const setBits = ({ at, shift }: Bits, value: number): void => void (row.floats[at] += value << shift);
    let found = 0;
    for (const { name, variants, selector } of this.choices) {
      const own = ingredients.find((each) => each.name === name);
      const index = variants.findIndex(({ example }) => example.shape === own?.shape);
      if (index < 0) {
        if (selector) continue;
        return undefined;
      }
      found++;
      if (selector) setBits(selector, index + 1);
      for (const [i, at] of variants[index].places.entries()) {
        const leaf = own!.leaves[i];
        if (typeof at === 'boolean') {
          if (at !== leaf) return undefined;
        } else if (typeof at === 'object') setBits(at, Number(leaf));
        else if (leaf instanceof Clock) row.clocks.push({ at, clock: leaf });
        else if (leaf instanceof Texture) row.images.push({ at, image: images.indexOf(leaf.name) });
        else if (leaf instanceof Float32Array) row.tables.push({ at, table: leaf, addedAt: -1, place: 0 });
        else row.floats[at] = leaf as number;
      }
    }
    return found === ingredients.length ? row : undefined;
  }
}
