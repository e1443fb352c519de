import type { Stepped } from '../simulation/step-together';
import type { Camera } from './camera';

/** What a frame asks of each instance, in this order. */
export interface Member {
  /** Once this is false, it is dropped from its cohort, and `isListed` is cleared. */
  readonly needsFrames: boolean;
  isListed: boolean;
  /** It has a backlog, and is offered once that has had its share of the frame. */
  readonly isBehind: boolean;
  /** Only while there is a budget. */
  claimBudget(): void;
  /** See `prefetched`. The second reads what the first has led to. */
  prefetchParts(): number;
  prefetchRest(): number;
  /** Returns what has steps to run. */
  tick(isDozersTurn: boolean): Stepped | undefined;
  /** Once for each camera. */
  offer(camera: Camera): void;
}

/** The instances that frames visit, prefab by prefab. Any may join or leave in the middle of a frame. */
export class Members {
  readonly cohorts: Member[][] = [];
  private hasLeavers = false;
  private readonly byPrefab = new WeakMap<object, Member[]>();

  /** `prefab` is the same object for instances that have the same systems. */
  add(member: Member, prefab: object): void {
    if (member.isListed) return;
    member.isListed = true;
    let cohort = this.byPrefab.get(prefab);
    if (!cohort) this.byPrefab.set(prefab, (cohort = []));
    if (cohort.push(member) === 1) this.cohorts.push(cohort);
  }

  /** Call it when one may no longer need frames. */
  noteLeaver(): void {
    this.hasLeavers = true;
  }

  /** Between frames. */
  dropLeavers(): void {
    if (!this.hasLeavers) return;
    this.hasLeavers = false;
    const { cohorts } = this;
    let keptCohorts = 0;
    for (let c = 0; c < cohorts.length; c++) {
      const cohort = cohorts[c];
      let kept = 0;
      for (let i = 0; i < cohort.length; i++) {
        const member = cohort[i];
        if (!(member.isListed = member.needsFrames)) continue;
        if (kept++ < i) cohort[kept - 1] = member;
      }
      // Setting the length would free the array's room, only for it to grow again.
      while (cohort.length > kept) cohort.pop();
      if (kept > 0) cohorts[keptCohorts++] = cohort;
    }
    while (cohorts.length > keptCohorts) cohorts.pop();
  }
}
