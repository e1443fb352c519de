import { limits } from '../../base/limits';
import { wholeText } from './budgets';
import { type Evidence, type Finding, type Fix, type MeasuredSystem, subjectsOf } from './finding';

const tooRoomy = { times: 4, spare: 1000 };
const tooTightTimes = 1.5;
/** For other seeds. */
const headroom = 1.25;

/** Rounded up to two digits. */
function capacityFor(need: number): number {
  const wanted = Math.ceil(need * headroom);
  const unit = 10 ** Math.max(String(wanted).length - 2, 0);
  return Math.ceil(wanted / unit) * unit;
}

function resize({ path, need, system }: MeasuredSystem, { systems }: Evidence): Fix | undefined {
  const value = capacityFor(need);
  const total = systems.reduce((sum, other) => sum + other.system.main.maxParticles, value - system.main.maxParticles);
  if (value > limits.systemParticles || total > limits.effectParticles) return undefined;
  return { label: `Set Max Particles to ${wholeText(value)}`, path: [...path, 'main', 'maxParticles'], value };
}

export function capacityFinding(measured: MeasuredSystem, evidence: Evidence): Finding | undefined {
  const { system, need, needIsMore, isGameDriven } = measured;
  const { maxParticles, ringBufferMode } = system.main;
  const common = { kind: 'capacity', subjects: subjectsOf(measured) } as const;
  // A limit of 1 is the usual way to keep a single glow alive.
  if (!isGameDriven && need > tooTightTimes * maxParticles && maxParticles !== 1) {
    return {
      ...common,
      title: 'Max Particles is too low',
      message: `It allows ${wholeText(maxParticles)} and its emission needs ${needIsMore ? 'over ' : ''}${wholeText(need)}, so births are dropped.`,
      fix: needIsMore ? undefined : resize(measured, evidence),
    };
  }
  const isKnown = need > 0 && !isGameDriven && !evidence.isPartial && ringBufferMode === 'disabled';
  if (!isKnown || maxParticles < tooRoomy.times * need || maxParticles - need <= tooRoomy.spare) return undefined;
  return {
    ...common,
    title: 'Max Particles is too high',
    message: `It allows ${wholeText(maxParticles)} and uses ${wholeText(need)} at most, so it guards against nothing.`,
    fix: resize(measured, evidence),
  };
}
