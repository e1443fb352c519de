import { type BudgetName, budgets, measureEntries } from './budgets';
import { type Evidence, type Finding, type Fix, type MeasuredSystem, subjectsOf } from './finding';
import type { Cost } from './measurement';

const sharesOf: Record<keyof Cost, (system: MeasuredSystem) => number> = {
  particles: ({ peak }) => peak,
  cpuParticles: ({ peak, runsOnCpu }) => (runsOnCpu ? peak : 0),
  drawCalls: ({ peak, system }) =>
    peak > 0 ? Number(system.renderer.renderMode !== 'none') + +system.trails.enabled : 0,
  meanOverdraw: ({ overdraw }) => overdraw,
  peakOverdraw: ({ atPeak }) => atPeak,
  textureBytes: ({ textureBytes }) => textureBytes,
};

const advice: Record<keyof Cost, string> = {
  particles: 'Emit fewer, or shorten their lives.',
  cpuParticles: 'Emit fewer, or run them on the GPU.',
  drawCalls: 'Systems with the same material draw together.',
  meanOverdraw: 'Use fewer or smaller particles, or a lower resolution.',
  peakOverdraw: 'Use fewer, brighter particles where they pile up.',
  textureBytes: 'Use smaller images, or share them.',
};

const mostNamed = 3;

/** Only if it is sure to be enough. */
function moveToGpu([largest, ...rest]: readonly MeasuredSystem[], limit: number): Fix | undefined {
  if (rest.reduce((sum, { peak }) => sum + peak, 0) > limit) return undefined;
  return { label: 'Run it on the GPU', path: [...largest.path, 'backend'], value: 'gpu' };
}

/** Each names the systems that cost the most. */
export function budgetFindings({ cost, systems }: Evidence, budget: BudgetName): Finding[] {
  return measureEntries.flatMap(([name, { title, text }]): Finding[] => {
    const [limit, shareOf] = [budgets[budget][name], sharesOf[name]];
    if (cost[name] <= limit) return [];
    const ranked = systems.filter((system) => shareOf(system) > 0).sort((a, b) => shareOf(b) - shareOf(a));
    const costliest = ranked.filter((system) => shareOf(system) >= shareOf(ranked[0]) / 2).slice(0, mostNamed);
    const fix = name === 'cpuParticles' ? moveToGpu(ranked, limit) : undefined;
    return [
      {
        kind: 'budget',
        title: `${title} over budget`,
        subjects: subjectsOf(...(fix ? ranked.slice(0, 1) : costliest)),
        message: `${text(cost[name])}, where ${budget} allows ${text(limit)}. ${advice[name]}`,
        fix,
      },
    ];
  });
}
