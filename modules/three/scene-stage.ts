import {
  type Camera as ThreeCamera,
  DataTexture,
  FloatType,
  Group,
  type Light,
  RGBAFormat,
  type Scene,
  type WebGLRenderer,
} from 'three';
import { tableWidth } from '../compiler/draw-shader';
import type { ParticleLight } from '../runtime/adapter';
import type { Draw, TransparentMesh } from '../runtime/draws/draw';
import { needsPasses } from '../runtime/passes/destination';
import type { SceneEffects } from '../runtime/scene-effects';
import { describeView } from './cameras';
import { DrawHolder } from './draw-holder';
import { whileStill } from './locate';
import { passCode, sceneLightCode } from './needed-code';
import { ParticleMesh } from './particle-mesh';
import type { ExtraPasses } from './passes/extra-passes';
import { SceneContents } from './scene-contents';
import type { SceneLights } from './scene-lights';
import { Materials } from './shading/materials';
import { type Passes, passesOf } from './shading/pass';
import type { Stage, View } from './view';

/** three.js would settle a tie by the order in which the meshes were made. */
const leastGap = 1e-9;

/** Gives each render of a scene its particles. */
export class SceneStage implements Stage {
  readonly materials: Materials;
  table = new DataTexture();
  passes: Passes;
  /** The last that rendered, other than within another's render. */
  camera: ThreeCamera | undefined = undefined;
  lights: SceneLights | undefined = undefined;
  private readonly holder = new DrawHolder((camera) => this.list(camera));
  /** The lights come after the draws, since those choose them. */
  readonly root = Object.assign(new Group(), { name: 'kunai' }).add(this.holder);
  private readonly contents: SceneContents;
  private readonly calls = new Set<ParticleMesh>();
  /** Those that are being drawn, from the outermost. */
  private readonly views: View[] = [];
  private viewCamera!: ThreeCamera;
  private hasContents = false;
  private extra: ExtraPasses | undefined = undefined;

  constructor(
    readonly scene: Scene,
    readonly renderer: WebGLRenderer,
    readonly effects: SceneEffects,
  ) {
    this.materials = new Materials(renderer);
    this.passes = passesOf(renderer, scene);
    this.contents = new SceneContents(scene, this.root);
  }

  get gameLights(): readonly Light[] {
    if (!this.hasContents) this.listTransparentMeshes([]);
    return this.contents.lights;
  }

  get particleLights(): readonly ParticleLight[] {
    return this.lights?.given ?? [];
  }

  setLights(lights: readonly ParticleLight[]): void {
    (this.lights ??= new sceneLightCode.code.SceneLights(this.root)).set(lights);
  }

  hasPassesFor(needs: Draw['needs']): boolean {
    return !needsPasses(needs) || (this.extra ??= new passCode.code.ExtraPasses(this)).start(needs);
  }

  createDrawCall(draw: Omit<Draw, 'call'>): ParticleMesh {
    const call: ParticleMesh = new ParticleMesh(this, draw, () => this.calls.delete(call));
    this.calls.add(call);
    return call;
  }

  listTransparentMeshes(into: TransparentMesh[]): number {
    this.hasContents = true;
    return this.contents.gather(this.viewCamera, into);
  }

  /** Call it between frames. */
  endFrame(): void {
    this.views.length = 0;
    this.extra?.trim();
  }

  dispose(): void {
    this.root.removeFromParent();
    for (const part of [this.materials, this.table, this.extra]) part?.dispose();
  }

  private list(source: ThreeCamera): void {
    const { views, effects, renderer } = this;
    // Such a render is for normals, depth or an outline, which particles have no part in.
    if (this.scene.overrideMaterial) return;
    while (views.at(-1)?.waiting === 0) views.pop();
    if (views.length === 0) {
      // WebGL has taken what earlier renders gave it, so their draws can be used again.
      effects.batcher.beginFrame();
      this.camera = source;
    }
    this.viewCamera = source;
    this.hasContents = false;
    this.takePasses(passesOf(renderer, this.scene, source));
    const camera = describeView(source);
    camera.picksLights = views.length === 0;
    const draws = whileStill(this.scene, () => effects.drawsFor(camera));
    if (draws.length === 0) return;
    this.uploadTable();
    const view: View = { stage: this, camera: source, passes: this.passes, extra: undefined, waiting: 0 };
    const depth = views.push(view) - 1;
    for (let i = 0, last = Infinity; i < draws.length; i++) {
      const { order, distance, renderingGroupId, needs } = draws[i];
      const call = draws[i].call as ParticleMesh;
      const mesh = call.show(depth);
      last =
        i > 0 && order === draws[i - 1].order ? Math.min(distance, last - leastGap * (1 + Math.abs(last))) : distance;
      if (!mesh) continue;
      this.hasPassesFor(needs);
      const passes = needsPasses(needs) ? this.extra!.enter(view, depth) : undefined;
      // Solid particles that read the depth wait for the scene's own solids.
      mesh.rank(view, needs.depth && !mesh.material.transparent ? Infinity : order, last);
      const shown = call.destination === 'scene' ? mesh : passes!.gather(call, mesh, last);
      if (shown) this.holder.hold(shown, renderingGroupId);
    }
  }

  /** What has been preloaded starts compiling for a target as soon as the game first draws into one like it. */
  private takePasses(passes: Passes): void {
    if (passes === this.passes) return;
    this.passes = passes;
    for (const call of this.calls) call.prime();
  }

  private uploadTable(): void {
    const { floats } = this.effects.batcher.table;
    if (this.table.image.data !== floats) {
      this.table.dispose();
      this.table = new DataTexture(floats, tableWidth, floats.length / (4 * tableWidth), RGBAFormat, FloatType);
    }
    this.table.needsUpdate = true;
  }
}
