import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';

/** Whether it is a `NullEngine`, which otherwise calls itself WebGL1. */
export const isHeadless = (engine: AbstractEngine): boolean => !(engine as ThinEngine).getInfo().version;
