import type { Kernel } from '../../shaders/language/kernel';
import type { Program } from '../compiler/program';
import type { Stream } from './executor';
import type { ParticleSort, Viewpoint } from './sorting/particle-sort';

/** Turns each of a system's particles into many quads, while its program lasts. */
export interface Pieces {
  readonly program: Program;
  /** A bound on the draw records that it has. */
  readonly mostRecords: number;
  write(kernel: Kernel, sort: ParticleSort | undefined, viewpoint: Viewpoint, into: Stream): void;
  dispose(): void;
}
