import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { runsKernels } from '../../../shaders/language/wgsl/calling';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { lazy, loadAll } from '../../base/lazy';
import type { Stream } from '../../simulation/executor';
import { type Feed, feedOf } from '../feeds/feed';
import { deviceOf } from '../internals';
import type { ParticleMaterial } from '../particle-material';
import { passCode, ScenePasses } from '../passes/scene-passes';
import type { Splatter } from './splatter';

/** Most games never need it, so it loads on first use. */
const splatCode = lazy(() => import('./splatter'));

/** Feeds a mesh its records. Where they are very many, it splats the tiny ones and feeds it only the rest. */
export class SplattingFeed implements Feed {
  private fed: { readonly stream: Stream; readonly feed: Feed };
  private splatter?: Splatter;
  private wantsSplats = false;
  private loading?: Promise<unknown>;
  private hasFailed = false;

  constructor(
    private readonly mesh: Mesh,
    private readonly records: Stream,
  ) {
    this.fed = this.feedFrom(records);
  }

  /** Until it is, every particle is a quad. */
  get ready(): boolean {
    return !this.maySplat || this.hasFailed || !!this.startSplatter()?.ready;
  }

  get isSplatting(): boolean {
    return this.fed.stream !== this.records;
  }

  /** What it draws beside the mesh. */
  get screenQuads(): Mesh[] {
    return this.splatter ? [this.splatter.screenQuad] : [];
  }

  /** Whether its system can have enough particles. */
  get maySplat(): boolean {
    const { mesh } = this;
    const { draw, destination } = (mesh.material as ParticleMaterial).source;
    if (!mesh.getEngine().isWebGPU || destination !== 'scene') return false;
    return (
      draw.mostToSplat > ScenePasses.of(mesh.getScene()).splatsFrom &&
      runsKernels(deviceOf(mesh.getEngine())!) &&
      // A compute shader cannot run Babylon's code for a colour grading texture.
      !(mesh.material as ParticleMaterial).pass.defines.includes('COLORGRADING')
    );
  }

  /** Splats need all the records at once. */
  expect(words: number): void {
    if (!this.mesh.getEngine().isWebGPU) this.fed.feed.expect?.(words);
  }

  /** Call it once the records are filled and submitted, and the material has its settings. */
  update(): void {
    const { mesh, records } = this;
    // It stops later than it starts, so that a count which hovers does not switch in every frame.
    this.wantsSplats =
      this.maySplat && records.bound > ScenePasses.of(mesh.getScene()).splatsFrom * (this.wantsSplats ? 0.75 : 1);
    if (this.wantsSplats) this.startSplatter();
    const stream = this.splatter?.update(this.wantsSplats) ? this.splatter.quads : records;
    if (stream !== this.fed.stream) {
      this.fed.stream.reclaim?.();
      this.fed.feed.dispose();
      this.fed = this.feedFrom(stream);
    }
    this.fed.feed.update();
  }

  dispose(): void {
    this.fed.feed.dispose();
    this.splatter?.dispose();
  }

  private startSplatter(): Splatter | undefined {
    this.loading ??= loadAll([splatCode, passCode]).catch(({ message }: Error) => {
      this.hasFailed = true;
      Logger.Warn(message);
    });
    const code = passCode.loaded && splatCode.loaded;
    return (this.splatter ??= code && new code.Splatter(this.mesh, this.records));
  }

  private feedFrom(stream: Stream): typeof this.fed {
    const { wordsRead } = (this.mesh.material as ParticleMaterial).source.draw.shader;
    return { stream, feed: feedOf(this.mesh, stream, wordsRead) };
  }
}
