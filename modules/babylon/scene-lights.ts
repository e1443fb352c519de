import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ParticleLight } from '../runtime/adapter';
import { sortLightsOf } from './internals';

/** The point lights that all particles of a scene share. */
export class SceneLights {
  private readonly lights: PointLight[] = [];

  constructor(private readonly scene: Scene) {}

  set(wanted: readonly ParticleLight[]): void {
    const { lights } = this;
    while (lights.length > wanted.length) lights.pop()!.dispose();
    while (lights.length < wanted.length) lights.push(this.createLight());
    if (lights.length > 0) this.stayBehind();
    for (let i = 0; i < lights.length; i++) {
      const light = lights[i];
      const { position, color, intensity, range } = wanted[i];
      light.intensity = intensity;
      light.range = range;
      light.position.fromArray(position);
      light.specular.copyFrom(light.diffuse.fromArray(color));
    }
  }

  private createLight(): PointLight {
    const light = new PointLight('kunai light', Vector3.Zero(), this.scene, true);
    // Both sort it behind the game's lights, which must not lose their places in a material to these.
    light.shadowEnabled = false;
    light.renderPriority = -1;
    light.doNotSerialize = true;
    this.scene.addLight(light);
    return light;
  }

  /** Babylon puts a light that is switched on at the end of each mesh's list, whatever its priority. */
  private stayBehind(): void {
    const { meshes } = this.scene;
    for (let i = 0; i < meshes.length; i++) {
      const sources = meshes[i].lightSources;
      const isLastOwn = sources.length === 0 || sources[sources.length - 1].renderPriority < 0;
      if (!isLastOwn && sources.includes(this.lights[0])) sortLightsOf(meshes[i]);
    }
  }
}
