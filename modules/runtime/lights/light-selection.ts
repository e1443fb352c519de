import { lightRecord } from '../../compiler/light-record';
import { srgbToLinear } from '../../fields/color-spaces';
import type { Adapter, ParticleLight } from '../adapter';

/** Instances share this many lights, or as many as the one that asks for most. */
export const sharedLights = 8;
/** Engines divide by the range. */
const leastRange = 1e-4;
const { words } = lightRecord;

/**
 * The point lights that all particles of a scene share. The brightest as seen from the camera come first, since a material
 * takes only the first few. Spare ones have no intensity.
 */
export class LightSelection {
  private readonly lights: ParticleLight[] = [];
  /** For each number of lights, how many instances ask for it. */
  private readonly askers = new Map<number, number>();
  private chosen = new Float32Array(0);
  private scores = new Float32Array(0);
  private count = 0;

  constructor(private readonly adapter: Adapter) {}

  /** Changes how many lights one instance may have at once. */
  reserve(before: number, after: number): void {
    const { askers, lights } = this;
    if (before > 0) askers.set(before, askers.get(before)! - 1);
    if (after > 0) askers.set(after, (askers.get(after) ?? 0) + 1);
    let [sum, most] = [0, sharedLights];
    for (const [count, instances] of askers) {
      sum += count * instances;
      if (instances > 0) most = Math.max(most, count);
    }
    const size = Math.min(sum, most);
    if (size === lights.length) return;
    while (lights.length < size)
      lights.push({ position: new Float32Array(3), color: Float64Array.of(1, 1, 1), intensity: 0, range: 1 });
    lights.length = size;
    this.adapter.setLights(lights);
    if (size <= this.scores.length) return;
    const { chosen, scores } = this;
    (this.chosen = new Float32Array(size * words)).set(chosen);
    (this.scores = new Float32Array(size)).set(scores);
  }

  /** Takes so many of `lightRecord`, from a word on. They and the eye are in the simulation's space. */
  offer(records: Float32Array, start: number, count: number, eye: Float32Array): void {
    const { chosen, scores, lights } = this;
    for (let at = start; at < start + count * words; at += words) {
      const from = at + lightRecord.position;
      const away =
        (records[from] - eye[0]) ** 2 + (records[from + 1] - eye[1]) ** 2 + (records[from + 2] - eye[2]) ** 2;
      const range = Math.max(records[at + lightRecord.range], leastRange) ** 2;
      const score = Math.fround((records[at + lightRecord.intensity] * range) / (range + away));
      let place = this.count;
      while (place > 0 && scores[place - 1] < score) place--;
      if (place >= lights.length) continue;
      this.count = Math.min(this.count + 1, lights.length);
      scores.copyWithin(place + 1, place)[place] = score;
      chosen.copyWithin((place + 1) * words, place * words);
      for (let word = 0; word < words; word++) chosen[place * words + word] = records[at + word];
    }
  }

  dropOffered(): void {
    this.count = 0;
  }

  /** Lights the scene with the best of what has been offered since the last call. */
  shine(): void {
    const { chosen, lights, count, adapter } = this;
    this.count = 0;
    for (let i = 0; i < lights.length; i++) {
      const light = lights[i];
      const at = i * words;
      light.intensity = i < count ? chosen[at + lightRecord.intensity] : 0;
      if (i >= count) continue;
      light.range = Math.max(chosen[at + lightRecord.range], leastRange);
      for (let part = 0; part < 3; part++) {
        light.position[part] = chosen[at + lightRecord.position + part];
        light.color[part] = srgbToLinear(chosen[at + lightRecord.color + part]);
      }
      if (adapter.isRightHanded) light.position[2] *= -1;
    }
    adapter.setLights(lights);
  }
}
