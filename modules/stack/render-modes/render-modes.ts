import { bendsRing, type Models } from '../ring';
import { beam } from './beam';
import { billboard } from './billboard';
import { decal } from './decal';
import { horizontalBillboard } from './horizontal-billboard';
import { mesh } from './mesh';
import { none } from './none';
import type { RenderMode } from './render-mode';
import { stretch } from './stretch';
import { verticalBillboard } from './vertical-billboard';

/** By the names that files use, in the order in which they are offered. The first is the default. */
export const renderModes = { billboard, stretch, horizontalBillboard, verticalBillboard, mesh, decal, beam, none };

export type RenderModeName = keyof typeof renderModes;

interface WithRenderer {
  readonly renderer: { readonly renderMode: RenderModeName };
}

export function renderModeOf({ renderer }: WithRenderer): RenderMode {
  return renderModes[renderer.renderMode] as RenderMode;
}

export function drawsParticles(system: WithRenderer): boolean {
  return renderModeOf(system) !== none;
}

export function isProjected(system: WithRenderer): boolean {
  return !!renderModeOf(system).isProjected?.(system.renderer);
}

export function drawsModel(system: WithRenderer): boolean {
  return 'model' in renderModeOf(system).fields;
}

/** A system that may hold more rings than this instances a grid for them, which takes draws of its own. */
export const mostRingsInPieces = 1000;

export function drawsRingPieces(system: WithRenderer & { renderer: Models; main: { maxParticles: number } }): boolean {
  return drawsModel(system) && bendsRing(system.renderer) && system.main.maxParticles <= mostRingsInPieces;
}

export function drawsBeams(system: WithRenderer): boolean {
  return 'beam' in renderModeOf(system).fields;
}
