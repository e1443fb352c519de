import { groundLookup } from '../stack/slots';
import type { World } from '../stack/world';
import type { Executor, Stream } from './executor';
import type { SystemPlan } from './plan/system-plan';
import { ShapeTable } from './shape-table';

const lookups: Stream[] = [];

/** The heights that a system's kernels read. It keeps them until it is given others, so that spawns upload nothing. */
export class GroundTable extends ShapeTable {
  /** The lookups of a job that steps particles, with the heights after its own. */
  after(own: readonly Stream[] | undefined, none: Stream): readonly Stream[] {
    for (let i = 0; i < groundLookup - 1; i++) lookups[i] = own?.[i] ?? none;
    lookups[groundLookup - 1] = this.lookups[0];
    return lookups;
  }
}

interface Colliding {
  readonly plan: SystemPlan;
  readonly executor: Executor;
  ground: GroundTable | undefined;
  configure(plan: SystemPlan): void;
}

/** Gives the world's height field to the systems that collide with it. */
export function meetGround(systems: readonly Colliding[], { heightField }: World): void {
  for (let i = 0; heightField && i < systems.length; i++) {
    const system = systems[i];
    if (!system.plan.hitsWorld) continue;
    (system.ground ??= new GroundTable(system.executor)).set(heightField.words);
    system.configure(system.plan.with('meetsGround'));
  }
}
