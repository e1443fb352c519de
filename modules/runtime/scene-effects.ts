import type { Pose } from '../base/pose';
import { anyOf, exactly, numberIn } from '../fields/schema';
import { validate } from '../fields/validate';
import type { EffectSimulation } from '../simulation/effect-simulation';
import { prefetched } from '../simulation/rows';
import { type Stepped, stepTogether } from '../simulation/step-together';
import { SystemSimulation } from '../simulation/system-simulation';
import type { World } from '../stack/world';
import type { Adapter } from './adapter';
import { Budget } from './budget';
import type { Camera } from './camera';
import { CatchUp } from './catch-up';
import { Batcher } from './draws/batcher';
import type { Draw } from './draws/draw';
import type { LightSelection } from './lights/light-selection';
import { type Member, Members } from './members';
import { lightCode } from './needed-code';

/** After a stall the effects run late, where catching up could stall the next frame too. Their states stay the same. */
const longestFrameSeconds = 0.25;

/** So many instances fit in the processor's cache while their systems take turns. */
const mostTogether = 32;
/** Instances that no camera sees may run the steps of so many frames in one go. */
const dozedFrames = 8;

const budgetSchema = anyOf(
  [numberIn({ min: 0, max: Number.MAX_SAFE_INTEGER }, true), exactly(Infinity)],
  'a whole number or Infinity',
);

/** Runs all the effects of one scene, and lists each camera's draws. */
export class SceneEffects {
  readonly members = new Members();
  /** All that have not been disposed of, to `recover` after a lost device or context. */
  readonly instances = new Set<{ readonly simulation: EffectSimulation; recover(): void }>();
  /** There once the game has given one. */
  world: { world: World; around(own: World, plan: EffectSimulation['plan']): World } | undefined = undefined;
  readonly catchUp = new CatchUp();
  readonly budget = new Budget();
  readonly batcher: Batcher;
  /** There once an instance has had lights. */
  lights: LightSelection | undefined = undefined;
  /** How many have begun. */
  frames = 0;
  /** The length of the latest. */
  seconds = 0;
  /** Likewise, before the scene's time scale. */
  unscaledSeconds = 0;
  /** Those of the latest frame. */
  readonly cameras: Camera[] = [];
  /** In the simulation's space, for sorting the particles of the camera in hand. */
  readonly viewpoint = { position: new Float32Array(3), forward: new Float32Array(3) };

  private readonly together: (Stepped | undefined)[] = [];

  private readonly behind: Member[] = [];

  constructor(readonly adapter: Adapter) {
    this.batcher = new Batcher(adapter);
  }

  /** Changes how many lights one instance may have at once. */
  reserveLights(before: number, after: number): void {
    if (before !== after) (this.lights ??= new lightCode.code.LightSelection(this.adapter)).reserve(before, after);
  }

  /** Throws a `FieldError` for a bad number. */
  setBudget(particles: number): void {
    this.budget.limitTo(validate(budgetSchema, particles, ['particleBudget']));
  }

  /**
   * What a camera sees, in the order of drawing. The list holds until the next call. Give `seconds` with the first
   * camera of each frame, and the effects move on by that much times `timeScale`.
   */
  drawsFor(camera: Camera, seconds?: number, timeScale = 1): readonly Draw[] {
    this.lookThrough(camera);
    const { changes } = SystemSimulation;
    if (seconds === undefined) this.offerAll(camera);
    else {
      this.unscaledSeconds = Math.min(Math.max(seconds, 0), longestFrameSeconds);
      this.runFrame(camera, Math.min(Math.max(seconds * timeScale, 0), longestFrameSeconds));
    }
    // A listener may have edited or disposed of a system that was queued before it.
    if (SystemSimulation.changes !== changes) {
      this.batcher.dropQueued();
      this.lights?.dropOffered();
      this.offerAll(camera);
    }
    if (!this.cameras.includes(camera)) this.cameras.push(camera);
    const draws = this.batcher.listDraws(camera, this.viewpoint);
    if (camera.picksLights) this.lights?.shine();
    else this.lights?.dropOffered();
    return draws;
  }

  /** Makes it the camera that particles are sorted for and lights are chosen by. */
  lookThrough(camera: Camera): Camera {
    const { position, forward } = this.viewpoint;
    camera.zSign = this.adapter.isRightHanded ? -1 : 1;
    position.set(camera.position);
    forward.set(camera.forward);
    position[2] *= camera.zSign;
    forward[2] *= camera.zSign;
    return camera;
  }

  /** To the nearest of the scene's active cameras, or 0 if it has none. */
  distanceTo({ values }: Pose): number {
    const eyes = this.adapter.cameraPositions();
    const z = this.adapter.isRightHanded ? -values[2] : values[2];
    let nearest = eyes.length > 0 ? Infinity : 0;
    for (const eye of eyes)
      nearest = Math.min(nearest, (values[0] - eye.x) ** 2 + (values[1] - eye.y) ** 2 + (z - eye.z) ** 2);
    return Math.sqrt(nearest);
  }

  private offerAll(camera: Camera): void {
    for (const cohort of this.members.cohorts) for (const member of cohort) member.offer(camera);
  }

  private runFrame(camera: Camera, seconds: number): void {
    const { members, behind } = this;
    const { cohorts } = members;
    this.frames++;
    this.seconds = seconds;
    this.batcher.beginFrame();
    members.dropLeavers();
    if (this.budget.isOn) for (const cohort of cohorts) for (const member of cohort) member.claimBudget();
    this.budget.allot(seconds);
    for (let c = 0, turn = this.frames; c < cohorts.length; c++) {
      for (let start = 0; start < cohorts[c].length; turn++)
        start = this.runTogether(cohorts[c], start, camera, turn % dozedFrames === 0);
    }
    this.together.fill(undefined);
    this.catchUp.run();
    while (behind.length > 0) behind.pop()!.offer(camera);
    this.cameras.length = 0;
  }

  /** Steps some instances and offers them while they are in the cache. Returns where the next ones start. */
  private runTogether(cohort: readonly Member[], start: number, camera: Camera, isDozersTurn: boolean): number {
    const { together } = this;
    const end = Math.min(start + mostTogether, cohort.length);
    let sum = 0;
    let count = 0;
    for (let i = start; i < end; i++) sum |= cohort[i].prefetchParts();
    for (let i = start; i < end; i++) sum |= cohort[i].prefetchRest();
    prefetched[0] = sum;
    for (let i = start; i < end; i++) if ((together[count] = cohort[i].tick(isDozersTurn))) count++;
    stepTogether(together as Stepped[], count);
    for (let i = start; i < end; i++) {
      if (cohort[i].isBehind) this.behind.push(cohort[i]);
      else cohort[i].offer(camera);
    }
    return end;
  }
}
