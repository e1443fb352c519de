import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { srgbToLinear } from '../fields/color-spaces';
import { lightRecord } from '../compiler/light-record';
import { zSignOf } from './locate';

/** Instances share this many lights, or as many as the one that asks for most. */
const sharedLights = 8;
/** Babylon divides by the range. */
const leastRange = 1e-4;
const { words } = lightRecord;

/**
 * The point lights that all particles of a scene share. The brightest as seen from the camera come first, since a material
 * takes only the first few. Spare ones stay enabled at no intensity: a change in their number compiles shaders.
 */
export class SceneLights {
  private readonly lights: PointLight[] = [];
  private readonly wishes = new Map<object, number>();
  private chosen = new Float32Array(0);
  private scores = new Float32Array(0);
  private count = 0;

  constructor(private readonly scene: Scene) {}

  /** Says how many lights an instance may have at once. */
  reserve(owner: object, count: number): void {
    const { wishes, lights } = this;
    if (count === (wishes.get(owner) ?? 0)) return;
    if (count > 0) wishes.set(owner, count);
    else wishes.delete(owner);
    const all = [...wishes.values()];
    const sum = all.reduce((a, b) => a + b, 0);
    const size = Math.min(
      sum,
      all.reduce((a, b) => Math.max(a, b), sharedLights),
    );
    while (lights.length > size) lights.pop()!.dispose();
    while (lights.length < size) {
      const light = new PointLight('kunai light', Vector3.Zero(), this.scene, true);
      light.intensity = 0;
      // Both sort it behind the game's lights, which must not lose their places in a material to these.
      light.shadowEnabled = false;
      light.renderPriority = -1;
      light.doNotSerialize = true;
      this.scene.addLight(light);
      lights.push(light);
    }
    if (size <= this.scores.length) return;
    const { chosen, scores } = this;
    (this.chosen = new Float32Array(size * words)).set(chosen);
    (this.scores = new Float32Array(size)).set(scores);
  }

  /** Takes so many of `lightRecord`, from a word on. */
  offer(records: Float32Array, start: number, count: number): void {
    const { chosen, scores, lights } = this;
    const eye = this.scene.activeCamera?.globalPosition ?? Vector3.ZeroReadOnly;
    const eyeZ = eye.z * zSignOf(this.scene);
    for (let at = start; at < start + count * words; at += words) {
      const from = at + lightRecord.position;
      const away = (records[from] - eye.x) ** 2 + (records[from + 1] - eye.y) ** 2 + (records[from + 2] - eyeZ) ** 2;
      const reach = Math.max(records[at + lightRecord.range], leastRange) ** 2;
      const score = Math.fround((records[at + lightRecord.intensity] * reach) / (reach + away));
      let place = this.count;
      while (place > 0 && scores[place - 1] < score) place--;
      if (place >= lights.length) continue;
      this.count = Math.min(this.count + 1, lights.length);
      scores.copyWithin(place + 1, place)[place] = score;
      chosen.copyWithin((place + 1) * words, place * words);
      for (let word = 0; word < words; word++) chosen[place * words + word] = records[at + word];
    }
  }

  /** Lights the scene with the best of what has been offered since the last call. */
  shine(): void {
    const { chosen, lights, count } = this;
    this.count = 0;
    if (lights.length > 0) this.stayBehind();
    for (let i = 0; i < lights.length; i++) {
      const light = lights[i];
      const at = i * words;
      light.intensity = i < count ? chosen[at + lightRecord.intensity] : 0;
      if (i >= count) continue;
      const color = at + lightRecord.color;
      light.position.fromArray(chosen, at + lightRecord.position).z *= zSignOf(this.scene);
      light.range = Math.max(chosen[at + lightRecord.range], leastRange);
      light.diffuse.set(srgbToLinear(chosen[color]), srgbToLinear(chosen[color + 1]), srgbToLinear(chosen[color + 2]));
      light.specular.copyFrom(light.diffuse);
    }
  }

  /** Babylon puts a light that is switched on at the end of each mesh's list, whatever its priority. */
  private stayBehind(): void {
    const { meshes } = this.scene;
    for (let i = 0; i < meshes.length; i++) {
      const sources = meshes[i].lightSources;
      const isLastOwn = sources.length === 0 || sources[sources.length - 1].renderPriority < 0;
      if (!isLastOwn && sources.includes(this.lights[0])) meshes[i]._resyncLightSources();
    }
  }
}
