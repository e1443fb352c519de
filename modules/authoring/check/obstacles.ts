/** What keeps systems from sharing a draw, as advice. It is no finding, since an effect may need each of these. */
import { type Fields, titleCase } from '../../fields/fields';
import type { Path } from '../../fields/validate';
import { allSystems, type Effect, type System } from '../../format/effect';
import { type ModuleName, stack } from '../../stack/stack';
import { wholeText } from './budgets';
import { type Finding, type Fix, subjectsOf } from './finding';
import type { Measurement, SystemMeasurement } from './measurement';
import { type Apart, sharingOf } from './sharing';

export interface Obstacle extends Omit<Finding, 'kind'> {
  /** From each of the systems. */
  readonly field: readonly string[];
}

/** Screens of pixels. A smaller layer saves too little of this to be worth a draw. */
const slightOverdraw = 0.25;

/** Only one that leaves the look as it is, and costs little. */
function fixOf({ field, sharesWith }: Apart, system: System, path: Path, measured: SystemMeasurement): Fix | undefined {
  const [module, name] = field as [ModuleName, string];
  const fix = (label: string): Fix => ({ label, path: [...path, ...field], value: sharesWith! });
  if (measured.isGameDriven || measured.isUnmeasured) return undefined;
  if (name === 'maxParticles' && !measured.needIsMore && measured.need <= Number(sharesWith))
    return fix(`Set Max Particles to ${wholeText(Number(sharesWith))}`);
  if (name === 'resolutionScale' && measured.overdraw / system[module as 'material'][name] ** 2 < slightOverdraw)
    return fix('Draw at full resolution');
  return undefined;
}

/** Systems with one cause and no fix are listed together. */
export function obstaclesOf(effect: Effect, { systems }: Measurement): Obstacle[] {
  const all = allSystems(effect);
  const obstacles = new Map<string, Obstacle>();
  for (const apart of sharingOf(effect).apart) {
    const { field, reason } = apart;
    const { system, path } = all[apart.system];
    const { title, fields } = stack[field[0] as ModuleName];
    const fix = fixOf(apart, system, path, systems[apart.system]);
    const key = [fix?.path ?? field, reason].join();
    const others = obstacles.get(key)?.subjects.filter((other) => other.path !== path) ?? [];
    obstacles.set(key, {
      title: `${title} › ${(fields as Fields)[field[1]].label ?? titleCase(field[1])}`,
      subjects: [...others, ...subjectsOf({ name: system.name, path })],
      message: reason,
      field,
      fix,
    });
  }
  return [...obstacles.values()];
}
