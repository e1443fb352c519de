import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from 'three';
import { recordName } from '../../shaders/language/shader/inputs';
import type { Draw, DrawCall } from '../runtime/draws/draw';
import { destinationOf } from '../runtime/passes/destination';
import type { CpuStream } from '../simulation/cpu/cpu-stream';
import { heap } from '../simulation/cpu/heap';
import { RankedMesh } from './ranked-mesh';
import { ParticleMaterial } from './shading/materials';
import type { Passes, ScenePass } from './shading/pass';
import { programOf } from './shading/program';
import { bindUniforms } from './shading/uniforms';
import type { Stage } from './view';

/** The geometry and the materials that issue one draw. */
export class ParticleMesh implements DrawCall {
  readonly destination: keyof Passes;
  /** A large system's records serve several cameras, of which one may render within another. */
  private readonly meshes: RankedMesh[] = [];
  private geometry = new InstancedBufferGeometry();
  private records: InstancedInterleavedBuffer | undefined = undefined;
  private readonly upload = { start: 0, count: 0 };
  private chosen: { readonly pass: ScenePass; readonly material: ParticleMaterial } | undefined = undefined;
  private mayShow = false;

  constructor(
    private readonly stage: Stage,
    readonly draw: Omit<Draw, 'call'>,
    private readonly onDisposed: () => void,
  ) {
    this.destination = destinationOf(draw.needs) as keyof Passes;
  }

  get ready(): boolean {
    return [this.material.isCompiled, this.stage.hasPassesFor(this.draw.needs)].every(Boolean);
  }

  prime(): void {
    void this.ready;
  }

  /** For the view in hand, if it can be drawn. A change of fog or of target compiles on the spot, so that nothing blinks. */
  show(depth: number): RankedMesh | undefined {
    const { stage, draw, material } = this;
    this.mayShow ||= stage.hasPassesFor(draw.needs) && stage.materials.compiled.has(draw.shader.key);
    if (!this.mayShow) return undefined;
    const mesh = (this.meshes[depth] ??= new RankedMesh((view, material) => {
      if (this.destination === 'scene' && this.draw.needs.depth) view.extra!.readDepth(!material.transparent);
      bindUniforms(material, view, this.draw);
    }));
    mesh.name = this.draw.name;
    mesh.geometry = this.feed();
    mesh.material = material;
    return mesh;
  }

  /** The renderer uploads them straight from the kernels' memory, when it next comes upon the mesh. */
  feed(): InstancedBufferGeometry {
    const stream = this.draw.records as CpuStream;
    // An instance may read on into the entries after it.
    stream.reserve(stream.bound + Math.ceil(this.draw.shader.wordsRead / stream.width), Infinity);
    const words = heap.words.subarray(stream.address / 4, stream.address / 4 + stream.capacity * stream.width);
    const records = this.records?.count === stream.capacity ? this.records : this.attach(words);
    records.array = words;
    this.upload.count = stream.bound * stream.width;
    records.updateRanges[0] = this.upload;
    records.needsUpdate = true;
    this.geometry.instanceCount = stream.bound;
    return this.geometry;
  }

  dispose(): void {
    this.geometry.dispose();
    this.onDisposed();
  }

  private get material(): ParticleMaterial {
    const pass = this.stage.passes[this.destination];
    if (pass === this.chosen?.pass) return this.chosen.material;
    const { shader, blendState } = this.draw;
    const state = this.destination === 'scene' ? blendState : 'premultiplied';
    const make = (): ParticleMaterial =>
      new ParticleMaterial(programOf(shader.stages(pass), pass, pass.processesImage), state);
    return (this.chosen = { pass, material: this.stage.materials.get(shader.key, pass.key + state, make) }).material;
  }

  /** A geometry keeps the count of instances that it first had room for, so it is replaced with the buffer. */
  private attach(words: Int32Array): InstancedInterleavedBuffer {
    const { positions: position, uvs: uv, normals: normal, colors: color, indices } = this.draw.geometry;
    const records = new InstancedInterleavedBuffer(words, this.draw.records.width).setUsage(DynamicDrawUsage);
    this.geometry.dispose();
    const geometry = (this.geometry = new InstancedBufferGeometry().setIndex(new BufferAttribute(indices, 1)));
    for (const [name, array] of Object.entries({ position, uv, normal, color }))
      if (array) geometry.setAttribute(name, new BufferAttribute(array, (3 * array.length) / position.length));
    for (let word = 0; word < this.draw.shader.wordsRead; word += 4)
      geometry.setAttribute(recordName(word / 4), new InterleavedBufferAttribute(records, 4, word));
    return (this.records = records);
  }
}
