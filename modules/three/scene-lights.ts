import { LinearSRGBColorSpace, type Object3D, PointLight } from 'three';
import type { ParticleLight } from '../runtime/adapter';
import { sharedLights } from '../runtime/lights/light-selection';

/** Light that falls as 1 / distance, by this share of its range, matches Kunai's own falloff a third of the way out. */
const matchingShare = 4 / 27;

/** The particles' point lights. Their number only grows, since three.js compiles every lit material again for another. */
export class SceneLights {
  /** As they were last given. */
  given: readonly ParticleLight[] = [];
  private readonly lights: PointLight[] = [];

  constructor(private readonly home: Object3D) {}

  set(given: readonly ParticleLight[]): void {
    const { lights } = this;
    this.given = given;
    while (lights.length < Math.max(given.length, sharedLights)) {
      const light = Object.assign(new PointLight(0, 0, 1, 1), { name: 'kunai light', matrixAutoUpdate: false });
      light.matrixWorldAutoUpdate = false;
      light.layers.enableAll();
      lights.push(light);
      this.home.add(light);
    }
    for (let i = 0; i < lights.length; i++) {
      const light = lights[i];
      light.intensity = i < given.length ? Math.PI * matchingShare * given[i].range * given[i].intensity : 0;
      if (light.intensity === 0) continue;
      const { position, color, range } = given[i];
      light.matrixWorld.setPosition(light.position.fromArray(position));
      light.color.setRGB(color[0], color[1], color[2], LinearSRGBColorSpace);
      light.distance = range;
    }
  }
}
