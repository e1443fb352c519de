/** The ship check's verdict, for the editor's panel and for `kunai check`. */
import { allSystems, type Effect } from '../../format/effect';
import { unboundedFindings, unboundedNotes } from './bounds-findings';
import { budgetFindings, isOverBudget } from './budget-findings';
import { type BudgetName, budgets, decimalText } from './budgets';
import { capacityFinding } from './capacity-findings';
import { runsOnCpu } from './counts';
import { draftFindings } from './draft-findings';
import { halfResolutionFinding, layeredFillFinding, needlessSoftFinding, screenFillingFinding } from './fill-findings';
import { type Evidence, type Finding, subjectsOf } from './finding';
import type { Measurement } from './measurement';
import { atlasFindings, emptySpriteFinding, fileFindings } from './texture-findings';

const systemRules = [
  capacityFinding,
  screenFillingFinding,
  halfResolutionFinding,
  layeredFillFinding,
  needlessSoftFinding,
  emptySpriteFinding,
];

export interface Verdict {
  readonly findings: readonly Finding[];
  /** How it was measured, and what that leaves out. */
  readonly notes: readonly string[];
}

function evidenceOf(effect: Effect, measurement: Measurement): Evidence {
  const onCpu = runsOnCpu(effect);
  const systems = allSystems(effect).map((placed, i) => ({
    ...placed,
    ...measurement.systems[i],
    name: placed.system.name,
    runsOnCpu: onCpu[i],
  }));
  return { ...measurement, effect, systems };
}

function notesOf(evidence: Evidence, budget: BudgetName): string[] {
  const { seconds, distance, speed, systems, cost } = evidence;
  const isSpot = cost.peakOverdraw > budgets[budget].peakOverdraw && !isOverBudget(evidence, 'peakOverdraw', budget);
  const driven = systems.filter(({ isGameDriven }) => isGameDriven).map(({ name }) => name);
  return [
    `Played for ${decimalText(seconds)} s${speed > 0 ? `, circling at ${speed} m/s` : ''}, and seen from ${decimalText(distance)} m.`,
    ...(isSpot ? ['The peak overdraw is in too small a spot to matter.'] : []),
    ...(driven.length > 0 ? [`Counted as full, since a game decides how many they have: ${driven.join(', ')}.`] : []),
    ...unboundedNotes(evidence),
  ];
}

function unmeasuredFindings({ systems }: Evidence): Finding[] {
  const unmeasured = systems.filter(({ isUnmeasured }) => isUnmeasured);
  if (unmeasured.length === 0) return [];
  const message =
    'It is too long or too heavy to play right through, or nothing here sets it off, so what it costs to draw is not known. Shorten its delay, duration or lifetime, or lower its Max Particles.';
  return [{ kind: 'unmeasured', title: 'Not measured', subjects: subjectsOf(...unmeasured), message }];
}

/** The findings come gravest first. */
export function verdictOf(effect: Effect, measurement: Measurement, budget: BudgetName): Verdict {
  const evidence = evidenceOf(effect, measurement);
  const findings = [
    ...fileFindings(evidence),
    ...budgetFindings(evidence, budget),
    ...unmeasuredFindings(evidence),
    ...draftFindings(evidence),
    ...unboundedFindings(evidence),
    ...systemRules.flatMap((rule) => evidence.systems.flatMap((system) => rule(system, evidence) ?? [])),
    ...atlasFindings(evidence),
  ];
  return { findings, notes: notesOf(evidence, budget) };
}
