/** Which code a system needs beyond a game's first download. All else may take that code to be there. */
import { type Lazy, lazy, loadAll } from '../base/lazy';
import { boundParameterCode } from '../compiler/bound-stack';
import { vertexLooks } from '../compiler/draw-record';
import { angleCode } from '../compiler/orientation';
import { eventKernels } from '../compiler/program';
import { reportedMask } from '../compiler/step-events';
import { keepsOrphanTrails } from '../compiler/trail-marks';
import { oklabCode } from '../fields/gradients';
import { holdsExpression } from '../fields/values';
import type { System } from '../format/effect';
import { behaviors } from '../stack/behaviors';
import { decalCode } from '../stack/render-modes/decal';
import { beamShader } from '../stack/render-modes/beam';
import { meshDrawing } from '../stack/render-modes/mesh';
import { drawsBeams, drawsModel, drawsRingPieces, renderModeOf } from '../stack/render-modes/render-modes';
import { isStretchedByView, stretchCode } from '../stack/render-modes/stretch';
import { hasTable, isRare, tableCode } from '../stack/shape';
import { rareShapeCode } from '../stack/shape/rare-code';
import type { ModuleName } from '../stack/stack';
import { beamCode } from './beam-code';
import { blendsPerceptually } from './blends-perceptually';
import { isLarge, lightRecordCode, ringPieceCode, sortCode } from './draw-list';
import { meshCode } from './effect-meshes';
import { eventStreams } from './event-router';
import { closeCallCode } from './handover';
import { sharedTableCode } from './host-inputs';
import { pathCode } from './moving-world';
import { parameterCode } from './parameter-code';
import { hearsSignals, repeatsBursts } from './plan/schedule';
import { signalCode } from './signal-code';
import { prewarmCode } from './system-group';
import { trailCode } from './trail-code';
import { expressionCode } from '../compiler/binder';

export const readCode = lazy(() => import('./read-system'));
/** It comes with the GPU back end, so that a lost device needs no download. */
export const replayCode = lazy(() => import('./replay'));
/** The first write to a field fetches it, and none waits for it. */
export const writeCode = lazy(() => import('./write-in-place'));

/** A need may go by a field's numbers only if that is an integer, a list or in `styledModules`: see `writeInPlace`. */
export type CodeUse = readonly [code: Lazy, isNeededBy: (system: System) => boolean];

const readsTable = ({ shape }: System): boolean => shape.enabled && hasTable(shape);

const hasEvents = (system: System): boolean =>
  system.subEmitters.enabled || reportedMask(system) > 0 || keepsOrphanTrails(system);

/** For playing. The runtime and an adapter add what they draw with. */
export const simulationCode: readonly CodeUse[] = [
  ...Object.entries(behaviors).map(([name, code]): CodeUse => [code, (system) => system[name as ModuleName].enabled]),
  [expressionCode, (system) => !!(system.script.birth || system.script.update) || holdsExpression(system)],
  [tableCode, readsTable],
  [sharedTableCode, readsTable],
  [rareShapeCode, ({ shape }) => shape.enabled && isRare(shape)],
  [angleCode, ({ shape, renderer }) => (shape.enabled && shape.alignToDirection) || renderer.alignment === 'velocity'],
  [eventKernels, hasEvents],
  [eventStreams, hasEvents],
  [
    pathCode,
    ({ collision, trigger, externalForces }) => collision.enabled || trigger.enabled || externalForces.enabled,
  ],
  [oklabCode, blendsPerceptually],
  [closeCallCode, repeatsBursts],
  [meshDrawing, drawsModel],
  [decalCode, (system) => !!renderModeOf(system).isProjected],
  [stretchCode, ({ renderer }) => isStretchedByView(renderer)],
  [ringPieceCode, drawsRingPieces],
  [beamCode, drawsBeams],
  [beamShader, drawsBeams],
  [trailCode, ({ trails }) => trails.enabled],
  [lightRecordCode, ({ lights }) => lights.enabled],
  [prewarmCode, ({ main }) => main.prewarm],
  [signalCode, hearsSignals],
  [sortCode, ({ renderer }) => renderer.sortMode !== 'none'],
  [vertexLooks, isLarge],
];

/** What a system needs that has not been loaded. */
export function missingCode(uses: readonly CodeUse[], system: System): Lazy[] {
  const missing: Lazy[] = [];
  for (let i = 0; i < uses.length; i++) if (!uses[i][0].loaded && uses[i][1](system)) missing.push(uses[i][0]);
  return missing;
}

/** What a call waits for in a backlog. It is there at the latest when the loading has failed. */
export function arrivalOf(missing: readonly Lazy[]): { isCompiled: boolean; failure: string } {
  const arrival = { isCompiled: missing.every(({ loaded }) => loaded), failure: '' };
  void loadAll(missing)
    .catch(({ message }: Error) => (arrival.failure = message))
    .then(() => (arrival.isCompiled = true));
  return arrival;
}

/**
 * Fetches the code that checks expressions and scripts, so that a write of a faulty one throws at once. An effect that has
 * one brings that code with it.
 */
export const loadExpressions = async (): Promise<void> => void (await expressionCode.load());

/** For the editor, the commands and tests, which may play anything. */
export function loadAllCode(uses = simulationCode): Promise<unknown> {
  return loadAll([
    meshCode,
    readCode,
    replayCode,
    writeCode,
    parameterCode,
    boundParameterCode,
    ...uses.map(([code]) => code),
  ]);
}
