/** A renderer's meshes, and what stands in for a decal. */
import type { System } from '../../../format/effect';
import type { Say } from '../../../base/report';
import { drawsModel, renderModeOf } from '../../../stack/render-modes/render-modes';
import { stack } from '../../../stack/stack';
import { withScale } from '../format/curves';
import { meshSlots } from '../format/meshes';
import type { Raw } from '../format/raw';
import type { AssetWriter } from './asset-writer';

export function withUnityRenderMode(system: System, say: Say): System {
  if (!renderModeOf(system).isProjected) return system;
  say('approximated', 'Renderer: the decal became a horizontal billboard, which does not follow the ground.');
  // Those are drawn at 1/√2 of their size.
  const [startSize, startSizeY] = [system.main.startSize, system.main.startSizeY].map((size) =>
    withScale(size, (scale) => scale * Math.SQRT2),
  );
  return {
    ...system,
    main: { ...system.main, startSize, startSizeY },
    renderer: { ...system.renderer, renderMode: 'horizontalBillboard', maxParticleSize: 100 },
  };
}

export async function writeMeshes(system: System, renderer: Raw, assets: AssetWriter, say: Say): Promise<void> {
  const { model, modelWeight, otherModels, ring, modelScale } = system.renderer;
  if (!drawsModel(system) && model === stack.renderer.fields.model.default) return;
  const models = [{ model, weight: modelWeight }, ...otherModels];
  renderer.m_MeshDistribution = Number(models.some(({ weight }) => weight !== 1));
  for (const [i, { model, weight }] of models.entries()) {
    renderer[`m_Mesh${meshSlots[i]}`] = await assets.mesh(model, say, ring, modelScale);
    renderer[`m_MeshWeighting${meshSlots[i]}`] = weight;
  }
}
