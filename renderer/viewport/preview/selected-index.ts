import { dequal } from 'dequal';
import { allSystems } from '../../../modules/format/effect';
import type { EffectDocument } from '../../document/effect-document';

/** Depth first, in the effect as it plays. `undefined` if no system is selected. */
export function selectedIndex({ expanded, selected }: EffectDocument): number | undefined {
  return selected && allSystems(expanded).findIndex(({ path }) => dequal(path, selected.path));
}
