/** Pieces of the scripts and expressions that stand in where no module has Babylon's formula. */
import { type Keys, tidy } from './keys';

export const numberText = (value: number): string => String(Number(tidy(value).toFixed(6)));
export const vectorText = (parts: readonly number[]): string => `vec3(${parts.map(numberText).join(', ')})`;

const between = (low: string, high: string): string => (low === high ? low : `random(${low}, ${high})`);
export const randomText = (low: number, high: number): string => between(numberText(low), numberText(high));
export const randomVectorText = (low: readonly number[], high: readonly number[]): string =>
  between(vectorText(low), vectorText(high));

/** Declares `name` as the gradient's value at the particle's `life`. Each key is drawn apart, as Babylon draws them. */
export function gradientLines(name: string, keys: Keys, factor: number): string[] {
  const valueOf = (i: number): string => randomText(keys[i].low[0] * factor, keys[i].high[0] * factor);
  const spans = keys.slice(1).map(({ time }, i) => {
    const share = `saturate((life - ${numberText(keys[i].time)}) / ${numberText(time - keys[i].time)})`;
    return `${name} = lerp(${name}, ${valueOf(i + 1)}, ${share});`;
  });
  return [`float ${name} = ${valueOf(0)};`, ...spans];
}
