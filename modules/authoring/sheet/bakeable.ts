import { limits } from '../../base/limits';
import { type Effect, mapSystems } from '../../format/effect';
import type { Report } from '../../base/report';
import { drawsParticles, isProjected } from '../../stack/render-modes/render-modes';
import { reportBakedParameters } from '../baked-parameters';
import type { SheetOptions } from './sheet-options';

/** The effect as a sheet can show it, with the same particles. */
export function bakeable(effect: Effect, { camera, zoom }: SheetOptions, report: Report): Effect {
  reportBakedParameters(effect, report.about(effect.name));
  return mapSystems(effect, (system) => {
    const { renderer, material, trails, trailMaterial } = system;
    const ofTrails = trailMaterial.enabled ? trailMaterial : material;
    const blends = [drawsParticles(system) && material.blend, trails.enabled && ofTrails.blend];
    const say = report.about(system.name);
    if (system.active && blends.includes('distortion')) say('left out', 'Distortion: a sheet has no scene to bend.');
    if (system.active && blends.includes('multiply'))
      say('approximated', 'Multiply: it became the colour that it gives over white.');
    if (system.active && blends.includes('doubleMultiply'))
      say('approximated', 'Double Multiply: it became the colour that it gives over white.');
    if (system.active && effect.meshes.length === 0 && [material, ofTrails].some(({ contact }) => contact.width !== 0))
      say('approximated', 'Contact: a sheet has no ground, so it glows only at opaque particles.');
    if (system.active && isProjected(system))
      say('approximated', 'Decal: a sheet has no ground, so it lies flat at the middle of its box.');
    return {
      ...system,
      // Baking is paid for once, so nothing is drawn small. An instance that disposed of itself could not be drawn at all.
      material: { ...material, resolutionScale: 1 },
      trailMaterial: { ...trailMaterial, resolutionScale: 1 },
      main: { ...system.main, stopAction: 'none' },
      trails: { ...trails, enabled: trails.enabled && ofTrails.blend !== 'distortion' },
      renderer: {
        ...renderer,
        renderMode: material.blend === 'distortion' ? 'none' : renderer.renderMode,
        decal: { ...renderer.decal, project: false },
        // The limit is a share of a game's screen, and a fitted frame is filled by its largest particle.
        // With a camera it grows with the zoom, or a particle at the limit would stay the size that it was.
        maxParticleSize: camera ? renderer.maxParticleSize * zoom : limits.magnitude,
        minParticleSize: renderer.minParticleSize * (camera ? zoom : 1),
      },
    };
  });
}
