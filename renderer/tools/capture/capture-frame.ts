import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { CaptureJob, CaptureResult } from '../../../modules/protocol/capture-job';
import { deviceOf } from '../../../modules/babylon/internals';
import { ToolInstance } from '../../../modules/babylon/tool-instance';
import { SceneAssets } from '../../../modules/babylon/scene-assets';
import { TextureLibrary } from '../../../modules/babylon/texture-library';
import { withDrawnSizes } from '../../../modules/authoring/drawn-sizes';
import { settleBackends } from '../../../modules/compiler/forecast/backends';
import { isRealGpu, withBackend } from '../../../modules/compiler/forecast/backend-choice';
import { stageWorld } from '../../viewport/stage/hills';
import { Stage } from '../../viewport/stage/stage';

async function aim(stage: Stage, instance: ToolInstance, assets: SceneAssets, job: CaptureJob): Promise<void> {
  const { camera } = stage;
  if (job.fov !== undefined) camera.fov = (job.fov * Math.PI) / 180;
  if (job.near !== undefined) camera.minZ = job.near;
  if (!job.camera || !job.target) {
    const surfaces = instance.meshes.outline().map((position) => ({ position, size: [0, 0, 0] as const }));
    const states = withDrawnSizes(await instance.read(), job.effect, assets);
    // By their diagonals, so that no corner of a turned quad is cut off.
    const whole = states.flatMap(({ particles }) =>
      particles.map(({ position, size: [x, y] }) => ({ position, size: [Math.hypot(x, y), 0, 0] as const })),
    );
    stage.frame([{ particles: [...surfaces, ...whole], strayShare: 0 }]);
  }
  if (job.target) camera.target.fromArray(job.target);
  if (!job.camera) return;
  camera.lowerBetaLimit = camera.upperBetaLimit = null;
  camera.setPosition(Vector3.FromArray(job.camera));
  // The orbit is worked out only when the position changes, and it may have been given the one it had.
  camera.rebuildAnglesAndRadius();
}

function addFog(scene: Scene, { fogRange, background = [0, 0, 0] }: CaptureJob): void {
  if (!fogRange) return;
  scene.fogMode = Scene.FOGMODE_LINEAR;
  [scene.fogStart, scene.fogEnd] = fogRange;
  scene.fogColor.set(...background);
}

type ReadAsset = (reference: string) => Promise<Uint8Array>;

export async function captureFrame(
  engine: AbstractEngine,
  job: CaptureJob,
  readAsset: ReadAsset,
): Promise<CaptureResult> {
  engine.setSize(...job.size);
  const stage = new Stage(engine, job);
  try {
    addFog(stage.scene, job);
    const textures = new TextureLibrary(stage.scene, readAsset);
    const assets = new SceneAssets(stage.scene, readAsset);
    await assets.load(job.effect);
    const effect = settleBackends(withBackend(job.effect, job.backend), isRealGpu(deviceOf(engine)));
    const instance = new ToolInstance(effect, stage.scene, {
      textures,
      assets,
      world: stageWorld(job.view),
      manualClock: true,
    });
    if (job.backend === 'gpu' && instance.notices.length > 0) throw new Error(instance.notices[0]);
    instance.root.position.y = effect.previewHeight;
    await instance.whenReady();
    instance.seek(job.time);
    await aim(stage, instance, assets, job);
    await instance.whenReady();
    await stage.whenReady();
    stage.render();
    const fileWarnings = [...textures.warnings, ...assets.warningsFor(job.effect)];
    const warnings = [...instance.notices, ...fileWarnings.map(({ message }) => message)];
    const pngDataUrl = engine.getRenderingCanvas()!.toDataURL('image/png');
    const [overdraw] = await Promise.all([stage.overdraw.measure(), deviceOf(engine)?.queue.onSubmittedWorkDone()]);
    return { pngDataUrl, warnings, overdraw };
  } finally {
    stage.scene.dispose();
  }
}
