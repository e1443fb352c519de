import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import { NullEngine, NullEngineOptions } from '@babylonjs/core/Engines/nullEngine.js';
import { PerformanceConfigurator } from '@babylonjs/core/Engines/performanceConfigurator.js';
import { Scene } from '@babylonjs/core/scene.js';
import { quietly } from './quietly';

/**
 * A scene that is never drawn. It leaves no trace in Babylon's globals, so a game's "last created" engine and scene
 * stay its own, and it is freed with the last reference to it.
 */
export function createHiddenScene(): Scene {
  const options = { ...new NullEngineOptions(), useHighPrecisionMatrix: PerformanceConfigurator.MatrixUse64Bits };
  const engine = quietly(() => new NullEngine(options));
  EngineStore.Instances.splice(EngineStore.Instances.indexOf(engine), 1);
  return new Scene(engine, { virtual: true });
}
