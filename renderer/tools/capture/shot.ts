import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { ReadBytes } from '../../../modules/assets/read-bytes';
import { withDrawnSizes } from '../../../modules/authoring/drawn-sizes';
import { deviceOf } from '../../../modules/babylon/internals';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { noteCut } from '../../../modules/babylon/shading/camera-velocity';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { isRealGpu, withBackend } from '../../../modules/compiler/forecast/backend-choice';
import { settleBackends } from '../../../modules/compiler/forecast/backends';
import type { OverdrawStats, ShotJob } from '../../../modules/protocol/capture-job';
import { defaultPath } from '../../../modules/protocol/path-settings';
import type { Driver } from '../../viewport/preview/drive-parameters';
import { crowdsOf } from '../../viewport/preview/crowds';
import { PathFollower } from '../../viewport/preview/path-follower';
import { pathFor, pathPose, type PreviewPath } from '../../viewport/preview/preview-path';
import type { Crowd } from '../../viewport/stage/fit-view';
import { Stage } from '../../viewport/stage/stage';

/** What the editor's preview has, beyond a job. */
export interface ShotExtras {
  /** Sets up the instance before it plays, and gives what sets its parameters. */
  prepare?(instance: ToolInstance): Driver;
}

function addFog(scene: Scene, { fogRange, background = [0, 0, 0] }: ShotJob): void {
  if (!fogRange) return;
  scene.fogMode = Scene.FOGMODE_LINEAR;
  [scene.fogStart, scene.fogEnd] = fogRange;
  scene.fogColor.set(...background);
}

/** An effect on a stage of its own, off screen, from which a picture or a clip is taken. */
export class Shot {
  private readonly stage: Stage;
  private readonly textures: TextureLibrary;
  private readonly assets: SceneAssets;
  private path!: PreviewPath;
  private instance!: ToolInstance;
  private follower!: PathFollower;
  private seconds = 0;

  private constructor(
    private readonly engine: AbstractEngine,
    private readonly job: ShotJob,
    readAsset: ReadBytes,
  ) {
    engine.setSize(...job.size);
    this.stage = new Stage(engine, readAsset, job);
    addFog(this.stage.scene, job);
    this.textures = new TextureLibrary(this.stage.scene, readAsset);
    this.assets = new SceneAssets(this.stage.scene, readAsset);
  }

  /** The shot lasts as long as `use` does. */
  static async with<Made>(
    engine: AbstractEngine,
    job: ShotJob,
    readAsset: ReadBytes,
    extras: ShotExtras,
    use: (shot: Shot) => Promise<Made>,
  ): Promise<Made> {
    const shot = new Shot(engine, job, readAsset);
    try {
      await shot.load(extras);
      return await use(shot);
    } finally {
      shot.stage.scene.dispose();
    }
  }

  get warnings(): string[] {
    const ofFiles = [...this.textures.warnings, ...this.assets.warningsFor(this.job.effect)];
    return [...this.instance.notices, ...ofFiles.map(({ message }) => message)];
  }

  seek(seconds: number): void {
    this.follower.seek(seconds);
    this.seconds = this.instance.time;
  }

  /** Unlike a seek, it may end between two steps. */
  advanceTo(seconds: number): void {
    this.follower.advance(seconds - this.seconds);
    this.seconds = seconds;
  }

  /** Puts the camera where the job says, or else frames the effect: as it is `now`, or over its `whole` life. */
  async aim(over: 'now' | 'whole'): Promise<void> {
    const { stage, job } = this;
    stage.place({ fov: job.fov, near: job.near });
    if (!job.camera || !job.target)
      stage.frame(await (over === 'now' ? this.crowdsNow() : crowdsOf(job.effect, this.assets, 'effect', this.path)));
    stage.place({ position: job.camera, target: job.target });
    noteCut(stage.scene.activeCamera!);
  }

  /** The canvas holds the picture only during `take`. */
  async draw(take: (canvas: HTMLCanvasElement) => void): Promise<OverdrawStats | undefined> {
    const { engine, stage } = this;
    const finishWork = (): Promise<void> | undefined => deviceOf(engine)?.queue.onSubmittedWorkDone();
    await this.instance.whenReady();
    await stage.whenReady();
    stage.render();
    take(engine.getRenderingCanvas()!);
    return (await Promise.all([stage.overdraw.measure(), finishWork()]))[0];
  }

  private async load({ prepare }: ShotExtras): Promise<void> {
    const { job, textures, assets, stage } = this;
    await assets.load(job.effect);
    if (job.setup) await stage.setSetup(job.setup);
    if (stage.scenery.faults.length > 0) throw new Error(stage.scenery.faults[0]);
    const effect = settleBackends(withBackend(job.effect, job.backend), isRealGpu(deviceOf(this.engine)));
    this.path = pathFor({ ...defaultPath, path: 'none', ...job.path }, effect, stage.scenery.carrier);
    const options = { textures, assets, world: stage.world, manualClock: true, record: true };
    const instance = (this.instance = new ToolInstance(effect, stage.scene, options));
    if (job.backend === 'gpu' && instance.notices.length > 0) throw new Error(instance.notices[0]);
    this.follower = new PathFollower(instance, this.path, effect.step, prepare?.(instance));
    await instance.whenReady();
    this.follower.restart();
  }

  private async crowdsNow(): Promise<Crowd[]> {
    const { instance } = this;
    const [x, y, z] = pathPose(this.path, this.seconds).position;
    const carrier = this.path.carrier?.outline.map((point) => [point[0] + x, point[1] + y, point[2] + z] as const);
    const surfaces = [...instance.meshes.outline(), ...(carrier ?? [])].map((position) => ({
      position,
      size: [0, 0, 0] as const,
    }));
    const states = withDrawnSizes(await instance.read(), this.job.effect, this.assets);
    // By their diagonals, so that no corner of a turned quad is cut off.
    const whole = states.flatMap(({ particles }) =>
      particles.map(({ position, size: [x, y] }) => ({ position, size: [Math.hypot(x, y), 0, 0] as const })),
    );
    return [{ particles: [...surfaces, ...whole], strayShare: 0 }];
  }
}
