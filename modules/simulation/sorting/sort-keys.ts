/** The key by which each particle is sorted. The lowest is drawn first, and so ends up behind. */
import { memoized } from '../../base/memoized';
import type { Kernel } from '../../../shaders/language/kernel';
import { bool, type Float, type Int } from '../../../shaders/language/scalars';
import { broadcast } from '../../../shaders/language/vectors';
import { age } from '../../stack/attributes';
import { presentNow } from '../../compiler/present';
import type { Program } from '../../compiler/program';
import { parameters, slot } from '../../stack/slots';

/** The camera's place in the parameters, in world space. */
export const viewSlot = { position: slot.view, forward: slot.view + 3 };

/** An unsigned integer that rises as the float does. Both zeros give the same. */
function ordinal(value: Float): Int {
  return value.less(0).select(value.bits().xor(-1), value.bits().or(1 << 31));
}

function nearness(program: Program): Float {
  const { sortMode } = program.stack.blueprint.system.renderer;
  const steps = program.layout.load().get(age);
  if (sortMode === 'oldestInFront') return steps;
  if (sortMode === 'youngestInFront') return steps.neg();
  const sight = presentNow(program).position.sub(parameters.load(broadcast(0), viewSlot.position));
  const byDepth = sortMode === 'depth' || sortMode === 'depthReverse';
  const far = sight.dot(byDepth ? parameters.load(broadcast(0), viewSlot.forward) : sight);
  return sortMode === 'depth' || sortMode === 'distance' ? far.neg() : far;
}

export const sortKeysOf = memoized((program: Program): Kernel => ({
  name: 'sort keys',
  appends: [{ mode: 'replace', layout: 'columns', when: bool(true), values: ordinal(nearness(program)).nodes() }],
}));
