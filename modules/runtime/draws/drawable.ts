import { writeRecords } from '../../simulation/draw-list';
import type { Stream } from '../../simulation/executor';
import type { Pieces } from '../../simulation/pieces';
import type { ParticleSort, Viewpoint } from '../../simulation/sorting/particle-sort';
import type { SystemSimulation } from '../../simulation/system-simulation';
import type { Sphere } from '../camera';
import { defaultLayering, type Layering } from '../layering';
import type { Batch } from './batch';
import type { PooledAppearance } from './batch-pool';

/** Where an instance is for the camera in hand, and how it is layered. Its systems share one. */
export class Bounds implements Sphere, Layering {
  x = NaN;
  y = NaN;
  z = NaN;
  radius = NaN;
  layerMask = defaultLayering.layerMask;
  renderingGroupId = defaultLayering.renderingGroupId;
}

let made = 0;

/** A system's particles or its trails, as they wait to be drawn. */
export class Drawable {
  /** Settles ties: what was made first is drawn first. */
  readonly serial = made++;
  order = 0;
  distance = 0.5;
  lastPlace = 0;
  /** These two are as of when it was queued. It has as many records as `count`, at most. */
  count = 0;
  appearance!: PooledAppearance;
  shared: PooledAppearance | undefined = undefined;
  /** For a system that can grow large: one with a lean record and a shader of its own. */
  alone: PooledAppearance | undefined = undefined;
  sort: ParticleSort | undefined = undefined;
  pieces: Pieces | undefined = undefined;
  /** What it was last drawn alone in, for a later camera of the same frame. */
  filled: { readonly frame: number; readonly batch: Batch } | undefined = undefined;

  constructor(
    readonly simulation: SystemSimulation,
    readonly bounds: Bounds,
    readonly isTrail: boolean,
  ) {}

  get mostRecords(): number {
    const { trails, particles } = this.simulation;
    return this.isTrail ? trails!.mostSegments : (this.pieces?.mostRecords ?? particles.bound);
  }

  write(into: Stream, row: number, viewpoint: Viewpoint): void {
    const { kernel, isAdditive, readsTimeOrPlace } = this.appearance;
    const { isTrail, pieces } = this;
    const sort = isAdditive ? undefined : this.sort;
    const needsTimeOrPlace = readsTimeOrPlace || isTrail || !!(sort ?? pieces);
    writeRecords(this.simulation, isTrail, kernel, sort, viewpoint, into, row, pieces, needsTimeOrPlace);
  }
}
