import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import { NullEngine, NullEngineOptions } from '@babylonjs/core/Engines/nullEngine.js';
import { PerformanceConfigurator } from '@babylonjs/core/Engines/performanceConfigurator.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';

/**
 * A scene that is never drawn. It leaves no trace in Babylon's globals, so a game's "last created" engine and scene
 * stay its own, and it is freed with the last reference to it.
 */
export function createHiddenScene(): Scene {
  const { Log } = Logger;
  // A new engine announces itself on standard output, where the commands print JSON.
  Logger.Log = () => {};
  const engine = new NullEngine({
    ...new NullEngineOptions(),
    useHighPrecisionMatrix: PerformanceConfigurator.MatrixUse64Bits,
  });
  Logger.Log = Log;
  EngineStore.Instances.splice(EngineStore.Instances.indexOf(engine), 1);
  return new Scene(engine, { virtual: true });
}
