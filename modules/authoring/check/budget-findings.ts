import { inUse } from '../../stack/material-fields';
import type { System } from '../../format/effect';
import { drawsParticles } from '../../stack/render-modes/render-modes';
import { type BudgetName, budgets, measureEntries } from './budgets';
import { type Evidence, type Finding, type Fix, type MeasuredSystem, type Subject, subjectsOf } from './finding';
import type { Cost, Measurement } from './measurement';

/** Its own, and those of the passes that it brings in. Other systems may share either. */
function drawCallsOf(system: System): number {
  const { trails, material } = system;
  const isApart = inUse(material, 'resolutionScale') < 1 || material.blend === 'distortion';
  const passes = isApart ? 2 : Number(inUse(material, 'softDistance') > 0);
  return Number(drawsParticles(system)) + Number(trails.enabled) + passes;
}

const sharesOf: Record<keyof Cost, (system: MeasuredSystem) => number> = {
  particles: ({ peak }) => peak,
  cpuParticles: ({ peak, runsOnCpu }) => (runsOnCpu ? peak : 0),
  drawCalls: ({ peak, system }) => (peak > 0 ? drawCallsOf(system) : 0),
  meanOverdraw: ({ overdraw }) => overdraw,
  peakOverdraw: ({ atPeak }) => atPeak,
  textureBytes: ({ textureBytes }) => textureBytes,
};

const advice: Record<keyof Cost, string> = {
  particles: 'Emit fewer, or shorten their lives.',
  cpuParticles: 'Emit fewer, or run them on the GPU.',
  drawCalls:
    'Each system that is drawn apart and each part of a mesh takes one, and soft particles draw solid things again.',
  meanOverdraw: 'Use fewer or smaller particles, or a lower resolution.',
  peakOverdraw: 'Use fewer, brighter particles where they pile up.',
  textureBytes: 'Use smaller images, or share them.',
};

const whenFull = 'It counts for as many as it can hold, so lower its Max Particles.';

const mostNamed = 3;

export function isOverBudget(
  { cost, broadOverdraw }: Pick<Measurement, 'cost' | 'broadOverdraw'>,
  name: keyof Cost,
  budget: BudgetName,
): boolean {
  return (name === 'peakOverdraw' ? broadOverdraw : cost[name]) > budgets[budget][name];
}

function shareOfMeshes({ cost, systems, meshDrawCalls }: Evidence, name: keyof Cost): number {
  if (name === 'textureBytes')
    return systems.reduce((rest, { textureBytes }) => rest - textureBytes, cost.textureBytes);
  return name === 'drawCalls' ? meshDrawCalls : 0;
}

function costliest(evidence: Evidence, name: keyof Cost): Subject[] {
  const { meshes } = evidence.effect;
  const ranked = [
    ...evidence.systems.map((system) => ({ ...system, share: sharesOf[name](system) })),
    ...meshes.map((mesh, i) => ({
      name: mesh.name,
      path: ['meshes', i],
      share: shareOfMeshes(evidence, name) / meshes.length,
    })),
  ].sort((a, b) => b.share - a.share);
  return subjectsOf(...ranked.filter(({ share }) => share > ranked[0].share / 2).slice(0, mostNamed));
}

/** Only if moving the largest system is sure to be enough. */
function moveToGpu({ systems }: Evidence, largest: Subject, limit: number): Fix | undefined {
  const rest = systems.filter(({ path }) => path !== largest.path);
  if (rest.reduce((sum, system) => sum + sharesOf.cpuParticles(system), 0) > limit) return undefined;
  return { label: 'Run it on the GPU', path: [...largest.path, 'backend'], value: 'gpu' };
}

/** Each names the systems or meshes that cost the most. */
export function budgetFindings(evidence: Evidence, budget: BudgetName): Finding[] {
  return measureEntries
    .filter(([name]) => isOverBudget(evidence, name, budget))
    .map(([name, { title, text }]) => {
      const [limit, subjects] = [budgets[budget][name], costliest(evidence, name)];
      const fix = name === 'cpuParticles' ? moveToGpu(evidence, subjects[0], limit) : undefined;
      const countsAsFull =
        ['particles', 'cpuParticles'].includes(name) &&
        evidence.systems.some(
          (system) => (system.isGameDriven || system.isUnmeasured) && system.path === subjects[0]?.path,
        );
      return {
        kind: 'budget',
        title: `${title} over budget`,
        subjects: fix ? subjects.slice(0, 1) : subjects,
        message: `${text(evidence.cost[name])}, where ${budget} allows ${text(limit)}. ${countsAsFull ? whenFull : advice[name]}`,
        fix,
      };
    });
}
