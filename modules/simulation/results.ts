/** What a simulation tells a game or a tool. */
import type { ParticleSnapshot } from '../compiler/inspect';
import type { ParticleEvent } from '../compiler/reports';

export interface SystemState {
  readonly name: string;
  readonly born: number;
  readonly alive: number;
  /** By id. */
  readonly particles: readonly ParticleSnapshot[];
}

/** How much of a `SystemState` to read. */
export type Detail = 'counts' | 'particles';

export interface EventReport {
  /** The step that they happened in. The first after a restart is 1. */
  readonly step: number;
  readonly events: readonly ParticleEvent[];
  /** Whether the limit on particles reported in one step was reached, so that there may have been more. */
  readonly isCutShort: boolean;
}

export interface Finish {
  /** The step in which the last particle died or the last dissolve ended, counted from the play. */
  readonly step: number;
}
