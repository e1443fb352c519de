/** The events of one particle in one step, and the stream that carries them to sub-emitters and games. */
import type { ScalarType } from '../../shaders/language/graph';
import { type Append, column } from '../../shaders/language/kernel';
import { type Bool, float, int } from '../../shaders/language/scalars';
import { broadcast } from '../../shaders/language/vectors';
import { attribute } from '../stack/attribute';
import { type EventKind, type Events, flagOf } from '../stack/events';
import { type ColumnLayout, ParticleState } from '../stack/attributes';

export const eventFlags = attribute('flags', int(0));
/** The particle's move: where in the world it began, and how much of the step it took. */
export const moveStart = attribute('moveStart', broadcast(0));
export const moveLength = attribute('moveLength', float(0));
/** The share of the move at which the particle died, or else 1, and where in the world it was then. */
export const endShare = attribute('endShare', float(0));
export const endPosition = attribute('endPosition', broadcast(0));

export class StepEvents extends ParticleState implements Events {
  signal(kind: EventKind, when: Bool): void {
    this.set(eventFlags, this.get(eventFlags).or(when.select(int(flagOf(kind)), int(0))));
  }

  has(mask: number): Bool {
    return this.get(eventFlags).and(mask).greater(0);
  }
}

/** An entry is the particle's columns, and then the parts of its events. */
export class EventLayout {
  private readonly parts: { name: string; type: ScalarType }[];

  /** Only particles with an event in the `wanted` mask get an entry. */
  constructor(
    private readonly particles: ColumnLayout,
    example: StepEvents,
    private readonly wanted: number,
  ) {
    this.parts = [...example.written].map(([name, { type }]) => ({ name, type }));
  }

  get width(): number {
    return this.particles.columns.length + this.parts.length;
  }

  append(mode: Append['mode'], state: ParticleState, events: StepEvents): Append {
    const values = [...this.particles.store(state), ...this.parts.map(({ name, type }) => events.part(name, type))];
    return { mode, layout: 'columns', when: events.has(this.wanted), values };
  }

  /** The events in the source stream. The particle is loaded as from its own stream. */
  load(): StepEvents {
    return new StepEvents((part, type) => {
      const index = this.parts.findIndex(({ name }) => name === part);
      return index < 0 ? undefined : column(this.particles.columns.length + index, type);
    });
  }
}
