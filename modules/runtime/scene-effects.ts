import type { Pose } from '../base/pose';
import { anyOf, exactly, numberIn } from '../fields/schema';
import { validate } from '../fields/validate';
import { type Stepped, stepTogether } from '../simulation/step-together';
import type { Adapter } from './adapter';
import { Budget } from './budget';
import type { Camera } from './camera';
import { CatchUp } from './catch-up';
import { Batcher } from './draws/batcher';
import type { Draw } from './draws/draw';
import { LightSelection } from './lights/light-selection';
import { Members } from './members';

/** After a stall the effects run late, where catching up could stall the next frame too. Their states stay the same. */
const longestFrameSeconds = 0.25;

/** So many instances fit in the processor's cache while their systems take turns. */
const mostTogether = 32;

const budgetSchema = anyOf(
  [numberIn({ min: 0, max: Number.MAX_SAFE_INTEGER }, true), exactly(Infinity)],
  'a whole number or Infinity',
);

/** Runs all the effects of one scene, and lists each camera's draws. */
export class SceneEffects {
  readonly members = new Members();
  readonly catchUp = new CatchUp();
  readonly budget = new Budget();
  readonly batcher: Batcher;
  readonly lights: LightSelection;
  /** How many have begun. */
  frames = 0;
  /** The length of the latest. */
  seconds = 0;
  /** Those of the latest frame. */
  readonly cameras: Camera[] = [];
  /** In the simulation's space, for sorting the particles of the camera in hand. */
  readonly viewpoint = { position: new Float32Array(3), forward: new Float32Array(3) };

  private readonly together: (Stepped | undefined)[] = [];

  constructor(readonly adapter: Adapter) {
    this.batcher = new Batcher(adapter);
    this.lights = new LightSelection(adapter);
  }

  /** Throws a `FieldError` for a bad number. */
  setBudget(particles: number): void {
    this.budget.limitTo(validate(budgetSchema, particles, ['particleBudget']));
  }

  /**
   * What a camera sees, in the order of drawing. The list holds until the next call. Give `seconds` with the first
   * camera of each frame, and the effects move on by that much.
   */
  drawsFor(camera: Camera, seconds?: number): readonly Draw[] {
    this.lookThrough(camera);
    if (seconds !== undefined) this.runFrame(Math.min(Math.max(seconds, 0), longestFrameSeconds));
    const { cohorts } = this.members;
    for (let c = 0; c < cohorts.length; c++) for (let i = 0; i < cohorts[c].length; i++) cohorts[c][i].offer(camera);
    if (seconds !== undefined) this.cameras.length = 0;
    this.cameras.push(camera);
    const draws = this.batcher.listDraws(camera, this.viewpoint);
    this.lights.shine();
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

  private runFrame(seconds: number): void {
    const { members, together } = this;
    const { cohorts } = members;
    this.frames++;
    this.seconds = seconds;
    this.batcher.beginFrame();
    members.dropLeavers();
    if (this.budget.isOn) for (const cohort of cohorts) for (const member of cohort) member.claimBudget();
    this.budget.allot(seconds);
    for (let c = 0; c < cohorts.length; c++) {
      const cohort = cohorts[c];
      for (let i = 0; i < cohort.length;) {
        let count = 0;
        while (i < cohort.length && count < mostTogether) if ((together[count] = cohort[i++].tick(seconds))) count++;
        stepTogether(together as Stepped[], count);
      }
    }
    together.fill(undefined);
    this.catchUp.run();
  }
}
