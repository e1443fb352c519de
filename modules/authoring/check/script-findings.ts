import { scriptFacts } from '../../fields/formula';
import { type Finding, type MeasuredSystem, subjectsOf } from './finding';

export function unboundedFinding(measured: MeasuredSystem): Finding | undefined {
  const { script } = measured.system;
  if (!script.enabled || script.bounds > 0 || !scriptFacts.get(script)?.some(({ needsBounds }) => needsBounds))
    return undefined;
  return {
    kind: 'unbounded',
    title: 'Never culled',
    subjects: subjectsOf(measured),
    message:
      "Its script moves or sizes particles, so the effect is drawn even where no camera sees it. Set the Script module's Bounds.",
  };
}
