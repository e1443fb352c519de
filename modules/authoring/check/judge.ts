/** The ship check's verdict, for the editor's panel and for `kunai check`. */
import { largestValue } from '../../fields/curves';
import { allSystems, type Effect } from '../../format/effect';
import { linksOf, parentsFirst } from '../../format/links';
import { budgetFindings, isOverBudget } from './budget-findings';
import { type BudgetName, budgets, decimalText } from './budgets';
import { capacityFinding } from './capacity-findings';
import { runsOnCpu } from './census';
import { halfResolutionFinding, needlessSoftFinding, screenFillingFinding } from './fill-findings';
import type { Evidence, Finding } from './finding';
import type { Measurement } from './measurement';
import { atlasFindings, emptySpriteFinding, fileFindings } from './texture-findings';

const systemRules = [
  capacityFinding,
  screenFillingFinding,
  halfResolutionFinding,
  needlessSoftFinding,
  emptySpriteFinding,
];

export interface Verdict {
  readonly findings: readonly Finding[];
  /** How it was measured, and what that leaves out. */
  readonly notes: readonly string[];
}

function drivenByGame(effect: Effect): boolean[] {
  const all = allSystems(effect);
  const links = linksOf(all);
  const subEmitters = new Set(links.flatMap((link) => link.subEmitters));
  const driven = all.map(({ system: { emission }, system, ancestors }, i) => {
    if (subEmitters.has(i) || ![system, ...ancestors].every(({ active }) => active)) return false;
    const isSilent = !emission.enabled || (largestValue(emission.rateOverTime) === 0 && emission.bursts.length === 0);
    return isSilent ? system.renderer.renderMode !== 'none' : largestValue(emission.rateOverDistance) > 0;
  });
  for (const parent of parentsFirst(all, links)) {
    links[parent].subEmitters.forEach((child, entry) => {
      const isManual = all[parent].system.subEmitters.subEmitters[entry].type === 'manual';
      if (child !== undefined) driven[child] ||= driven[parent] || isManual;
    });
  }
  return driven;
}

function evidenceOf(effect: Effect, measurement: Measurement): Evidence {
  const [onCpu, driven] = [runsOnCpu(effect), drivenByGame(effect)];
  const systems = allSystems(effect).map((placed, i) => ({
    ...placed,
    ...measurement.systems[i],
    name: placed.system.name,
    runsOnCpu: onCpu[i],
    isGameDriven: driven[i],
  }));
  return { ...measurement, effect, systems };
}

function notesOf(evidence: Evidence, budget: BudgetName): string[] {
  const { seconds, distance, isPartial, systems, cost } = evidence;
  const isSpot = cost.peakOverdraw > budgets[budget].peakOverdraw && !isOverBudget(evidence, 'peakOverdraw', budget);
  const driven = systems.filter(({ isGameDriven }) => isGameDriven).map(({ name }) => name);
  return [
    `Played for ${decimalText(seconds)} s, and seen from ${decimalText(distance)} m.`,
    ...(isSpot ? ['The peak overdraw is in too small a spot to matter.'] : []),
    ...(isPartial ? ['It is too long or too heavy to play right through, so its cost may rise later.'] : []),
    ...(driven.length > 0 ? [`What a game emits by calls or by motion is not counted: ${driven.join(', ')}.`] : []),
  ];
}

/** The findings come gravest first. */
export function judge(effect: Effect, measurement: Measurement, budget: BudgetName): Verdict {
  const evidence = evidenceOf(effect, measurement);
  const findings = [
    ...fileFindings(evidence),
    ...budgetFindings(evidence, budget),
    ...systemRules.flatMap((rule) => evidence.systems.flatMap((system) => rule(system, evidence) ?? [])),
    ...atlasFindings(evidence),
  ];
  return { findings, notes: notesOf(evidence, budget) };
}
