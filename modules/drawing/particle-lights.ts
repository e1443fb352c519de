import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { srgbToLinear } from '../fields/color-spaces';
import { CpuStream } from '../simulation/cpu/cpu-stream';
import type { Stream } from '../simulation/executor';
import { lightRecord } from '../simulation/program/light-record';

/** Reads that may be on their way back from the GPU at once. */
const mostReads = 3;
/** Babylon divides by the range. */
const leastRange = 1e-4;
const noRecords = new Int32Array(0);

/** A fixed set of point lights. Spare ones stay enabled at no intensity, since a change in their number compiles shaders. */
export class ParticleLights {
  private readonly lights: PointLight[] = [];
  private reads = 0;
  private lastRead?: Int32Array;
  private isHidden = false;
  /** Counts the times it went dark, so that a read from before does not light it again. */
  private darkenings = 0;

  constructor(
    private readonly name: string,
    private readonly scene: Scene,
  ) {}

  /** False while the GPU's first lights are on their way. */
  get ready(): boolean {
    return this.lastRead !== undefined || this.reads === 0;
  }

  update(records: Stream | undefined, maxLights: number): void {
    this.isHidden = false;
    this.resize(records ? maxLights : 0);
    if (!records || records.bound === 0 || maxLights === 0) this.darken();
    else if (records instanceof CpuStream) this.show(records.view());
    else {
      this.show(this.lastRead ?? noRecords);
      if (this.reads < mostReads) this.readBack(records);
    }
  }

  /** A read outlasts one hidden frame, since two views that take turns hide each other's instance. */
  hide(): void {
    if (this.isHidden) this.darken();
    else this.show(noRecords);
    this.isHidden = true;
  }

  dispose(): void {
    this.resize(0);
  }

  private darken(): void {
    this.darkenings++;
    this.lastRead = undefined;
    this.show(noRecords);
  }

  private readBack(records: Stream): void {
    const { darkenings } = this;
    this.reads++;
    records
      .read(this.lights.length)
      .then(
        (words) => {
          if (darkenings !== this.darkenings) return;
          this.lastRead = words;
          if (!this.isHidden) this.show(words);
        },
        // Only a lost device fails here, and its owner hears of that.
        () => {},
      )
      .finally(() => this.reads--);
  }

  private resize(count: number): void {
    const { lights } = this;
    while (lights.length > count) lights.pop()!.dispose();
    while (lights.length < count) {
      const light = new PointLight(`${this.name} light`, Vector3.Zero(), this.scene);
      light.intensity = 0;
      light.doNotSerialize = true;
      lights.push(light);
    }
  }

  private show(words: Int32Array): void {
    if (this.lights.length === 0) return;
    const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    this.lights.forEach((light, i) => {
      const at = i * lightRecord.words;
      if (at >= floats.length) return void (light.intensity = 0);
      const channel = (index: number): number => srgbToLinear(floats[at + lightRecord.color + index]);
      light.position.fromArray(floats, at + lightRecord.position);
      light.range = Math.max(floats[at + lightRecord.range], leastRange);
      light.intensity = floats[at + lightRecord.intensity];
      light.specular.copyFrom(light.diffuse.set(channel(0), channel(1), channel(2)));
    });
  }
}
