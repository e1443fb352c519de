/** Particle lights give the game's own materials new shaders. These compile them between frames. */
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { PassMesh } from './pass-mesh';

/** A material keeps a shader for each pass, and with no colour to write it takes a shorter one. */
export interface GamePass {
  readonly id: number;
  readonly writesColor: boolean;
}

export function pictureOf(camera: Camera): GamePass {
  return { id: camera.outputRenderTarget?.renderPassId ?? camera.renderPassId, writesColor: true };
}

export function meshesOfGame({ meshes }: Scene): AbstractMesh[] {
  return meshes.filter((mesh) => !(mesh instanceof PassMesh) && mesh.subMeshes?.length > 0);
}

/** Runs `work` between frames, as if in that pass. */
export function asIfIn<T>(scene: Scene, { id, writesColor }: GamePass, work: () => T): T {
  const engine = scene.getEngine();
  const { currentRenderPassId } = engine;
  engine.currentRenderPassId = id;
  engine.setColorWrite(writesColor);
  // A material looks at its defines once for each of these.
  scene.incrementRenderId();
  try {
    return work();
  } finally {
    engine.setColorWrite(true);
    engine.currentRenderPassId = currentRenderPassId;
  }
}

/** Starts the shaders that the meshes lack in a pass, and says whether they had one. */
export function compileFor(scene: Scene, pass: GamePass, meshes: readonly AbstractMesh[]): boolean {
  return asIfIn(scene, pass, () => meshes.map((mesh) => !mesh.isEnabled() || mesh.isReady(true)).every(Boolean));
}

/**
 * Asks again until no shader is compiling, since a mesh that is not ready then waits for something else. A material
 * that `swaps` shaders says that it is ready while the new one compiles. A broken shader never ends, so there are limits.
 */
export async function untilCompiled(scene: Scene, swaps: boolean, isReady: () => boolean): Promise<void> {
  const start = performance.now();
  while (!scene.isDisposed) {
    const longestMilliseconds = !isReady() ? 10_000 : swaps ? 2000 : 0;
    if (performance.now() - start >= longestMilliseconds || scene.getEngine().areAllEffectsReady()) return;
    await new Promise((resume) => setTimeout(resume, 10));
  }
}
