import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { loadAllCode } from '../simulation/needed-code';
import { babylonCode, loadEngineCode } from './needed-code';

/** All the code, for a tool, before its engine draws particles. A game's effects load only what they need. */
export async function loadShaders(engine: AbstractEngine): Promise<void> {
  await Promise.all([loadEngineCode(engine), loadAllCode(babylonCode)]);
}
