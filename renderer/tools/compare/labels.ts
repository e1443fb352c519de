const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

export function countText(count: number): string {
  return compact.format(count);
}

export function millisecondsText(milliseconds: number): string {
  return String(Number(milliseconds.toPrecision(milliseconds < 1 ? 2 : 3)));
}

/** What runs the second side. */
export type Adapter = 'gpu' | 'software' | 'none';

/** Only a real GPU's times go under that name. */
export const adapterNames: Record<Adapter, string> = { gpu: 'GPU', software: 'Software adapter', none: 'CPU again' };
