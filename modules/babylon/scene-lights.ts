import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ParticleLight } from '../runtime/adapter';
import { sortLightsOf } from './internals';
import { rehearsalOf } from './passes/scene-passes';

/** The point lights that all particles of a scene share. */
export class SceneLights {
  private readonly lights: PointLight[] = [];
  private readonly waiting = new Set<PointLight>();
  /** Settles when the latest lights shine. */
  switchedOn?: Promise<void>;

  constructor(private readonly scene: Scene) {}

  get count(): number {
    return this.lights.length;
  }

  set(wanted: readonly ParticleLight[]): void {
    const { lights } = this;
    while (lights.length > wanted.length) lights.pop()!.dispose();
    if (lights.length < wanted.length) this.add(wanted.length - lights.length);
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

  switchOn(isOn: boolean): void {
    for (const light of this.lights) if (this.waiting.has(light)) light.setEnabled(isOn);
  }

  /** On WebGL a material goes on with its old shader while the new one compiles. On WebGPU the new lights have to wait. */
  private add(count: number): void {
    const rehearsal = rehearsalOf(this.scene);
    const added = Array.from({ length: count }, () => this.createLight(!rehearsal));
    this.lights.push(...added);
    if (!rehearsal) return;
    for (const light of added) this.waiting.add(light);
    const switchedOn = (this.switchedOn = rehearsal.light(this).then(() => {
      if (this.switchedOn === switchedOn) this.waiting.clear();
    }));
  }

  private createLight(isOn: boolean): PointLight {
    const light = new PointLight('kunai light', Vector3.Zero(), this.scene, true);
    // Both sort it behind the game's lights, which must not lose their places in a material to these.
    light.shadowEnabled = false;
    light.renderPriority = -1;
    light.doNotSerialize = true;
    this.scene.addLight(light);
    light.setEnabled(isOn);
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
