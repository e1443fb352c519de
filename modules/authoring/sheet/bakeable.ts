import { limits } from '../../base/limits';
import { type Effect, mapSystems } from '../../format/effect';
import { linkExpressions } from '../../format/expressions';
import type { Report, Say } from '../../base/report';
import { drawsParticles, isProjected } from '../../stack/render-modes/render-modes';
import { reportBakedParameters } from '../baked-parameters';
import { signalTimesOf, timesOfSignal } from '../signal-times';
import type { SheetOptions } from './sheet-options';

function reportBakedSignals(effect: Effect, say: Say): void {
  for (const name of new Set(signalTimesOf(effect).flatMap(({ startOn, stopOn }) => [startOn || [], stopOn].flat()))) {
    const times = timesOfSignal(effect, name);
    if (times.length > 0)
      say('approximated', `The signal ${name} is fixed at ${times.join(', ')} s. A game cannot send it.`);
    else say('left out', `The signal ${name}, which has no time.`);
  }
  if (effect.cues.length > 0)
    say('left out', `The cues: ${[...new Set(effect.cues.map(({ name }) => name))].join(', ')}.`);
}

/** So that the sheet's times go by the chosen values, and not by all that a game could set. */
function withFixedNumbers(effect: Effect): Effect {
  const parameters = effect.parameters.map((each) =>
    each.type === 'number' ? { ...each, min: each.default, max: each.default } : each,
  );
  return linkExpressions({ ...effect, parameters, variants: [] });
}

/** The effect as a sheet can show it, with the same particles. */
export function bakeable(effect: Effect, { camera, zoom }: SheetOptions, report: Report): Effect {
  reportBakedParameters(effect, report.about(effect.name));
  reportBakedSignals(effect, report.about(effect.name));
  return mapSystems(withFixedNumbers(effect), (system) => {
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
