/** The kernels that step a system, built once for each structure. */
import { type Append, entriesIn, itemIndex, type Kernel } from '../../shaders/language/kernel';
import { bool, type Bool, type Float, float } from '../../shaders/language/scalars';
import { flagOf } from '../stack/events';
import { lazy } from '../base/lazy';
import { RecentCache } from '../base/recent-cache';
import { keepsOrphanTrails, markBirth, markPlace } from './trail-marks';
import { advance, type Advanced } from './advance';
import { ColumnLayout, type ParticleState } from '../stack/attributes';
import { type Birth, giveBirth } from './birth';
import { type Blueprint, structureKey } from './blueprint';
import { BoundStack } from './bound-stack';
import { scheduledOrigin } from './origins';
import { birthLookups } from '../stack/slots';
import { readsTimeOrPlace } from './spaces';
import type { EventLayout } from './event-layout';
import { reportedMask } from './step-events';
import type { SubEmitterLink } from './sub-emitter-link';

export const eventKernels = lazy(() => import('./event-kernels'));

export class Program {
  readonly stack: BoundStack;
  readonly layout: ColumnLayout;
  /** Only if something acts on events. Stepping kernels then have the events as their second target. */
  readonly events?: EventLayout;
  /** For a sub-emitter: adds the newborns that a parent has requested. */
  readonly requestedBirth?: Kernel;
  /** For a ring buffer: drops the oldest, down to `maxParticles`. It looks the particles up as buffer 1. */
  readonly trim?: Kernel;
  readonly report?: Kernel;
  /** One for each entry of Sub Emitters that emits anything. */
  readonly requests: readonly { readonly index: number; readonly isManual: boolean; readonly kernel: Kernel }[];
  private readonly links: readonly SubEmitterLink[];
  private readonly scheduled: Birth;
  /** Built on first use, since placement makes programs only to measure their layout. */
  private readonly built: { update?: Kernel; birth?: Kernel; readsTimeOrPlace?: boolean } = {};

  constructor(blueprint: Blueprint) {
    const { system } = blueprint;
    const stack = (this.stack = new BoundStack(blueprint));
    this.links = blueprint.linked.flatMap((child, index) =>
      child?.emission.enabled ? new eventKernels.code.SubEmitterLink(stack, index) : [],
    );
    const scheduled = (this.scheduled = giveBirth(stack, scheduledOrigin()));
    const requested = blueprint.isSubEmitter ? giveBirth(stack, eventKernels.code.requestedOrigin(stack)) : undefined;
    const births = requested ? [scheduled.state, requested.state] : [scheduled.state];
    for (const state of births) markBirth(system, state);
    const layout = (this.layout = new ColumnLayout(births, (state) =>
      this.advance(markPlace(system, state), float(1)),
    ));

    const reported = reportedMask(system);
    const wanted = this.links.reduce(
      (mask, link) => mask | link.mask,
      reported | (keepsOrphanTrails(system) ? flagOf('death') : 0),
    );
    if (wanted)
      this.events = new eventKernels.code.EventLayout(layout, this.advance(layout.load(), float(1)).events, wanted);

    this.requestedBirth = requested && { ...this.birthKernel(requested), expands: birthLookups.requests };
    if (system.main.ringBufferMode !== 'disabled') this.trim = this.trimKernel();
    if (reported) this.report = eventKernels.code.reportKernel(stack, layout.load(), this.events!.load());
    this.requests = this.links.map((link) => ({
      index: link.index,
      isManual: link.type === 'manual',
      kernel: link.requestKernel(layout.load(), this.events?.load()),
    }));
  }

  /** Steps every particle and drops the dead. */
  get update(): Kernel {
    return (this.built.update ??= {
      name: 'update',
      appends: this.stepping(
        'update',
        markPlace(this.stack.blueprint.system, this.layout.load()),
        float(1),
        bool(true),
      ),
    });
  }

  /** Whether a step with no births needs the clock, or to know where the emitter is. */
  get updateReadsTimeOrPlace(): boolean {
    return (this.built.readsTimeOrPlace ??= !!this.events || readsTimeOrPlace(this.update));
  }

  /** Adds newborns, each advanced by the rest of the step. */
  get birth(): Kernel {
    return (this.built.birth ??= this.birthKernel(this.scheduled));
  }

  private advance(state: ParticleState, share: Float): Advanced {
    const advanced = advance(this.stack, state, share);
    for (const link of this.links) link.afterStep(state, advanced);
    return advanced;
  }

  private stepping(mode: 'update' | 'extend', state: ParticleState, share: Float, exists: Bool): Append[] {
    const { alive, events } = this.advance(state, share);
    const particles: Append = { mode, layout: 'columns', when: alive.and(exists), values: this.layout.store(state) };
    const happened = this.events?.append(mode === 'update' ? 'replace' : 'extend', state, events);
    return happened ? [particles, { ...happened, when: happened.when.and(exists) }] : [particles];
  }

  private birthKernel({ state, rest, alive }: Birth): Kernel {
    return { name: 'birth', appends: this.stepping('extend', state, rest, alive) };
  }

  private trimKernel(): Kernel {
    const state = markPlace(this.stack.blueprint.system, this.layout.load());
    const { maxParticles } = this.stack.inputsOf('main', state, { life: float(0), loopPhase: float(0) })!;
    const when = itemIndex().atLeast(entriesIn(1).sub(maxParticles));
    return { name: 'trim', appends: [{ mode: 'update', layout: 'columns', when, values: this.layout.store(state) }] };
  }
}

const programs = new RecentCache<Program>(256);

export function programFor(blueprint: Blueprint): Program {
  return programs.get(structureKey(blueprint), () => new Program(blueprint));
}
