/** Which systems cannot join the draws that most of a scene's particles share, and why. */
import { mostSlots } from '../../compiler/draw-shader';
import { trailSettingsOf } from '../../compiler/trail-style';
import { forecastOf } from '../../compiler/forecast/forecast-of';
import { titleCase } from '../../fields/fields';
import { allSystems, type Effect, isSwitchedOn, type System } from '../../format/effect';
import { mostSharedRecords } from '../../simulation/draw-list';
import { blendStateOf } from '../../stack/features/base';
import { type MaterialSettings, needsOf } from '../../stack/material-fields';
import { imageUsesOf } from '../../stack/material-images';
import {
  drawsModel,
  drawsParticles,
  drawsRingPieces,
  isProjected,
  mostRingsInPieces,
} from '../../stack/render-modes/render-modes';
import { bendsRing } from '../../stack/ring';
import { ringGrid } from '../../stack/ring-geometry';

export interface Apart {
  /** Depth first. */
  readonly system: number;
  readonly part: 'particles' | 'trails';
  /** A sentence. */
  readonly reason: string;
  /** What causes it, from the system. */
  readonly field: readonly string[];
  /** A value of that field with which it would share, though it may look different. */
  readonly sharesWith?: string | number;
  /** Each instance takes a draw of its own. Otherwise all those that are like it can share one. */
  readonly isAlone: boolean;
}

export interface Sharing {
  readonly apart: Apart[];
  /** With all systems showing, and nothing between them that has to keep its place. The passes are not counted. */
  readonly fewestDraws: number;
}

/** `kind` is equal for those that still share with each other. */
type Cause = Pick<Apart, 'reason' | 'field' | 'sharesWith'> & { readonly kind: string | number };

function materialCauses(settings: MaterialSettings, module: string): Cause[] {
  const { distorts, resolutionScale } = needsOf(settings);
  const { blend } = settings;
  const causes: Cause[] = [];
  if (distorts)
    causes.push({ kind: blend, field: [module, 'blend'], reason: 'Distortion is drawn in a pass of its own.' });
  if (blendStateOf(settings) !== 'premultiplied')
    causes.push({
      kind: blend,
      field: [module, 'blend'],
      sharesWith: 'alpha',
      reason: `The ${titleCase(blend).toLowerCase()} blend cannot share a draw with alpha, additive and premultiplied particles.`,
    });
  if (resolutionScale < 1)
    causes.push({
      kind: resolutionScale,
      field: [module, 'resolutionScale'],
      sharesWith: 1,
      reason: 'It is drawn in a smaller layer, with only the systems of its scale.',
    });
  return causes;
}

function geometryKey(renderer: System['renderer']): string {
  if (bendsRing(renderer)) return `ring ${ringGrid(renderer.ring).positions.length}`;
  return [renderer, ...renderer.otherModels].map(({ model }) => model).join(' and ');
}

const fudgeAdvice =
  'A transparent one also parts the draws of other effects around it. A Sorting Fudge of 1,000 draws this system first in every instance, so all of them share one draw.';

const partsOthers = ({ material, renderer }: System): boolean =>
  material.blend !== 'opaque' && Math.abs(renderer.sortingFudge) < 100;

function particleCauses(system: System, peak: number): Cause[] {
  const { material } = system;
  const coversByAlpha = isProjected(system) && material.blend === 'opaque';
  const causes = coversByAlpha ? [] : materialCauses(material, 'material');
  if (drawsModel(system) && !drawsRingPieces(system))
    causes.push({
      kind: geometryKey(system.renderer),
      field: ['renderer', 'renderMode'],
      sharesWith: 'billboard',
      reason: bendsRing(system.renderer)
        ? `With room for over ${mostRingsInPieces.toLocaleString('en-US')} particles, rings share a draw only with other such rings.`
        : `Mesh particles share a draw only with those of the same model.${partsOthers(system) ? ` ${fudgeAdvice}` : ''}`,
    });
  if (peak > mostSharedRecords)
    causes.push({
      kind: 'alone',
      field: ['main', 'maxParticles'],
      sharesWith: mostSharedRecords,
      reason: `With over ${mostSharedRecords.toLocaleString('en-US')} particles, each instance is quicker in a draw of its own.`,
    });
  return causes;
}

export function sharingOf(effect: Effect, instances = 100): Sharing {
  const { peaks } = forecastOf(effect);
  const apart: Apart[] = [];
  /** The images of each kind of draw. */
  const kinds = new Map<string, Set<string>>();
  let fewestDraws = 0;
  const add = (system: number, part: Apart['part'], settings: MaterialSettings, causes: Cause[]): void => {
    apart.push(...causes.map(({ kind, ...cause }) => ({ system, part, ...cause, isAlone: kind === 'alone' })));
    if (causes.some(({ kind }) => kind === 'alone')) return void (fewestDraws += instances);
    const key = causes.map(({ kind }) => kind).join();
    const images = Object.values(imageUsesOf(settings)).map(({ reference, reading }) => `${reading} ${reference}`);
    kinds.set(key, new Set([...(kinds.get(key) ?? []), ...images]));
  };
  allSystems(effect).forEach(({ system, ancestors }, index) => {
    if (!isSwitchedOn({ system, ancestors })) return;
    if (drawsParticles(system)) add(index, 'particles', system.material, particleCauses(system, peaks[index]));
    if (!system.trails.enabled) return;
    const settings = trailSettingsOf(system);
    add(
      index,
      'trails',
      settings,
      materialCauses(settings, system.trailMaterial.enabled ? 'trailMaterial' : 'material'),
    );
  });
  for (const images of kinds.values()) fewestDraws += Math.ceil(images.size / mostSlots);
  return { apart, fewestDraws };
}
