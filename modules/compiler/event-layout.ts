import type { ScalarType } from '../../shaders/language/graph';
import { type Append, column } from '../../shaders/language/kernel';
import type { ColumnLayout, ParticleState } from '../stack/attributes';
import { StepEvents } from './step-events';

/** The stream that carries events to sub-emitters and games. An entry is the particle's columns, and then the parts of its events. */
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
