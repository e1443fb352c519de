/**
 * Draws rings as one quad for each segment, so that they share the draws of billboards. A draw of their own would have to
 * be parted wherever a ring and another particle overlap, which in a battle is for nearly every effect.
 */
import { entriesIn, itemIndex, type Kernel, lookup } from '../../shaders/language/kernel';
import { rowBits } from '../../shaders/particle/record';
import { memoized } from '../base/memoized';
import { sharedRecordOf } from '../compiler/draw-record';
import { type DrawStyle, particleStyle } from '../compiler/draw-style';
import type { Program } from '../compiler/program';
import type { System } from '../format/effect';
import { quad } from '../stack/geometry';
import { parameters as inputs, slot } from '../stack/slots';
import type { JobShape, Stream } from './executor';
import { parameters } from './parameters';
import type { Pieces } from './pieces';
import type { ParticleSort, Viewpoint } from './sorting/particle-sort';
import type { SystemState } from './system-state';

/** Sorting has finished with it by then. */
const segmentsSlot = slot.view;

const kernels: Kernel[] = [];

/** Repeats each record of its lookup, with the number of the copy in place of the roll, which a mesh does not use. */
function buildRepeating(words: number): Kernel {
  const segments = inputs.int(segmentsSlot);
  const particle = itemIndex().toFloat().add(0.5).div(segments.toFloat()).toInt();
  const source = lookup(1).plus(particle.min(entriesIn(1).sub(1)).max(0).mul(words));
  const values = Array.from({ length: words }, (_, word) => source.int(word));
  values[0] = values[0].or(itemIndex().sub(particle.mul(segments)).shiftLeft(rowBits));
  const when = particle.less(entriesIn(1));
  return {
    name: 'ring pieces',
    appends: [{ mode: 'extend', layout: 'records', when, values: values.map(({ node }) => node) }],
  };
}

const repeating = (words: number): Kernel => (kernels[words] ??= buildRepeating(words));

const inPieces = memoized((style: DrawStyle): DrawStyle => ({
  ...style,
  // The vertex stage puts the far segments first.
  model: undefined,
  placing: { ...style.placing, values: { ...style.placing.values, pieces: 'quads' } },
}));

export function styleOfPieces(program: Program, system: System): DrawStyle {
  return inPieces(particleStyle(system, sharedRecordOf(program, system), quad));
}

export function shapeOfPieces(program: Program, system: System, mostItems: number): JobShape {
  return {
    kernel: repeating(sharedRecordOf(program, system).words),
    mostItems: mostItems * system.renderer.ring.segments,
  };
}

const lookups: Stream[] = [];

export class RingPieces implements Pieces {
  readonly program: Program;
  private sources: Stream | undefined = undefined;

  constructor(private readonly owner: SystemState) {
    this.program = owner.program;
  }

  get mostRecords(): number {
    const { particles, system } = this.owner;
    return particles.bound * system.renderer.ring.segments;
  }

  write(kernel: Kernel, sort: ParticleSort | undefined, viewpoint: Viewpoint, into: Stream): void {
    const { owner } = this;
    const words = kernel.appends[0].values.length;
    if (this.sources?.width !== words) this.dispose();
    const sources = (this.sources ??= owner.executor.createStream('records', words));
    sources.clear();
    if (sort && owner.particles.bound > 1) sort.run(kernel, viewpoint, sources);
    else owner.run(kernel, owner.particles, sources);
    parameters.ints[segmentsSlot] = owner.system.renderer.ring.segments;
    lookups[0] = sources;
    owner.run(repeating(words), this.mostRecords, into, lookups);
  }

  dispose(): void {
    this.sources = void this.sources?.dispose();
  }
}
