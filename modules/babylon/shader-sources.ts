import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { loadFormula } from '../compiler/draw-shader';
import type { Feature } from '../stack/features/feature';
import { features } from '../stack/material-fields';
import { loadPasses, loadRehearsal } from './passes/scene-passes';
import { loadLanguage } from './shaders/language';

/** For a tool, before its engine draws particles. A game's effects load only what they need. */
export async function loadShaders(engine: AbstractEngine): Promise<void> {
  await Promise.all([
    loadLanguage(engine),
    loadRehearsal(engine),
    loadPasses(),
    ...(Object.values(features) as Feature[]).map(loadFormula),
  ]);
}
