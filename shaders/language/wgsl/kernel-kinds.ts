import { isConstant } from '../graph';
import type { Kernel } from '../kernel';

/** Whether item number i becomes new entry number i of every target. */
export function keepsAll({ appends }: Kernel): boolean {
  return appends.every(({ mode, when }) => mode !== 'update' && isConstant(when.node, 1));
}

/** Whether it does nothing but add records to one stream. */
export function isListing({ appends }: Kernel): boolean {
  return appends.length === 1 && appends[0].mode === 'extend' && appends[0].layout === 'records';
}
