import { dequal } from 'dequal';
import { allSystems } from '../../../modules/format/effect';
import type { EffectDocument } from '../../document/effect-document';

/** Depth first. `undefined` if no system is selected. */
export function selectedIndex({ effect, selected }: EffectDocument): number | undefined {
  return selected && allSystems(effect).findIndex(({ path }) => dequal(path, selected.path));
}
