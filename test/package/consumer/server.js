// A game's server: it plays each effect that is named on the command line, and must then end by itself.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { loadEffect } from 'kunai-vfx';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
const engine = new NullEngine();
engine.getDeltaTime = () => 1000 / 60;
const scene = new Scene(engine);
new FreeCamera('camera', new Vector3(0, 1, -5), scene);

for (const file of process.argv.slice(2)) {
  const prefab = await loadEffect(file, scene);
  await prefab.preload(2);
  const spawn = prefab.spawn();
  for (let frame = 0; frame < 30; frame++) scene.render();
  console.log(JSON.stringify(spawn.systems.map(({ name, alive }) => ({ name, alive }))));
}
