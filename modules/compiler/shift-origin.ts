/** The kernels that take positions in the world over to a new origin. */
import { memoized } from '../base/memoized';
import type { Kernel } from '../../shaders/language/kernel';
import { bool } from '../../shaders/language/scalars';
import { broadcast } from '../../shaders/language/vectors';
import { position } from '../stack/attributes';
import { parameters, slot } from '../stack/slots';
import type { Program } from './program';

/** The old origin, as seen from the new one. */
export const originShift = parameters.load(broadcast(0), slot.originShift);

export const shiftKernelOf = memoized(({ layout }: Program): Kernel => {
  const state = layout.load();
  state.set(position, state.get(position).add(originShift));
  return {
    name: 'shift',
    appends: [{ mode: 'update', layout: 'columns', when: bool(true), values: layout.store(state) }],
  };
});
