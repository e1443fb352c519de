import type { Cost } from './measurement';

const mebibyte = 2 ** 20;

/** What one effect may cost. */
export const budgets = {
  mobile: {
    particles: 20_000,
    cpuParticles: 10_000,
    drawCalls: 12,
    meanOverdraw: 2,
    peakOverdraw: 48,
    textureBytes: 12 * mebibyte,
  },
  desktop: {
    particles: 2_000_000,
    cpuParticles: 100_000,
    drawCalls: 24,
    meanOverdraw: 6,
    peakOverdraw: 256,
    textureBytes: 64 * mebibyte,
  },
} satisfies Record<string, Cost>;

export type BudgetName = keyof typeof budgets;
export const budgetNames = Object.keys(budgets) as BudgetName[];
export const defaultBudget: BudgetName = 'desktop';

export const wholeText = (count: number): string => Math.round(count).toLocaleString('en-US');
export const percentText = (share: number): string => `${Math.round(100 * share)}%`;
export const decimalText = (value: number): string => String(Number(value.toFixed(value < 10 ? 2 : 1)));
export const bytesText = (bytes: number): string =>
  bytes < 1024 * mebibyte ? `${decimalText(bytes / mebibyte)} MiB` : `${decimalText(bytes / mebibyte / 1024)} GiB`;

export interface Measure {
  readonly title: string;
  readonly help: string;
  text(value: number): string;
}

export const measures: Record<keyof Cost, Measure> = {
  particles: { title: 'Peak particles', help: 'The most alive at once.', text: wholeText },
  cpuParticles: { title: 'Peak on the CPU', help: 'The most alive at once in CPU systems.', text: wholeText },
  drawCalls: { title: 'Draw calls', help: 'The most in a frame, with the extra passes.', text: wholeText },
  meanOverdraw: {
    title: 'Mean overdraw',
    help: 'Screens of pixels shaded, in the worst frame.',
    text: (value) => `${decimalText(value)}×`,
  },
  peakOverdraw: {
    title: 'Peak overdraw',
    help: 'How often the worst pixel is shaded.',
    text: (value) => `${wholeText(Math.ceil(value))}×`,
  },
  textureBytes: {
    title: 'Texture memory',
    help: 'On the GPU, with mip maps.',
    text: bytesText,
  },
};

export const measureEntries = Object.entries(measures) as [keyof Cost, Measure][];
