/** What a simulation tells a game or a tool. */
import type { ParticleSnapshot } from '../compiler/inspect';
import type { ParticleEvent } from '../compiler/reports';

/** What `instance.read` gives for one system. */
export interface SystemState {
  readonly name: string;
  readonly born: number;
  readonly alive: number;
  /** In order of id. */
  readonly particles: readonly ParticleSnapshot[];
}

/** How much of a `SystemState` to read. */
export type Detail = 'counts' | 'particles';

/** One step's events, for `onEvents`. */
export interface EventReport {
  /** The step that they happened in. The first after a restart is 1. */
  readonly step: number;
  readonly events: readonly ParticleEvent[];
  /** The limit of 4,096 particles in one step was reached, so there may have been more. */
  readonly isCutShort: boolean;
}

/** What `onFinished` is told. */
export interface Finish {
  /** The step in which the last particle died or the last dissolve ended, counted from the play. */
  readonly step: number;
}
