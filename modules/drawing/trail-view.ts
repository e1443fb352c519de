import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { System } from '../prefab/effect';
import type { SystemSimulation } from '../simulation/system-simulation';
import { segmentEnd } from '../simulation/trails/trail-segments';
import type { TrailSimulation } from '../simulation/trails/trail-simulation';
import { type InstanceAttribute, InstanceFeed } from './instance-feed';
import { type MaterialSettings, ParticleMaterial } from './particle-material';
import type { TextureLibrary } from './texture-library';

const corners = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
const beam = 'builtin:beam';

const attributes = ['tail', 'head'].flatMap((end, i): InstanceAttribute[] => [
  { kind: `${end}Place`, word: i * segmentEnd.words + segmentEnd.positionAndWidth, size: 4 },
  { kind: `${end}Heading`, word: i * segmentEnd.words + segmentEnd.tangentAndU, size: 4 },
  { kind: `${end}Tint`, word: i * segmentEnd.words + segmentEnd.color, size: 4, packed: true },
]);

function materialOf({ trailMaterial, material }: System): MaterialSettings {
  return trailMaterial.enabled
    ? { ...trailMaterial, texture: trailMaterial.texture || beam }
    : { ...material, texture: beam };
}

interface Parts {
  readonly trails: TrailSimulation;
  readonly mesh: Mesh;
  readonly material: ParticleMaterial;
  readonly feed: InstanceFeed;
}

/** Draws a system's trails, if it has any: one quad, instanced over the segments. */
export class TrailView {
  private parts?: Parts;
  private sprite?: Texture;

  constructor(
    private readonly simulation: SystemSimulation,
    private readonly scene: Scene,
    private readonly textures: TextureLibrary,
  ) {}

  get ready(): boolean {
    return !this.parts?.mesh.isVisible || this.parts.mesh.isReady(true);
  }

  hide(): void {
    if (this.parts) this.parts.mesh.isVisible = false;
  }

  /** Call it once the segments are filled and submitted. */
  update(): void {
    const { system, pose, trails } = this.simulation;
    if (trails !== this.parts?.trails) this.dispose();
    if (!trails) return;
    const { mesh, material, feed } = (this.parts ??= this.build(trails));
    const settings = materialOf(system);
    this.sprite = this.textures.get(settings.texture);
    if (!this.sprite) return this.hide();
    material.apply(settings, this.sprite);
    feed.update();
    mesh.position.set(pose.values[0], pose.values[1], pose.values[2]);
    if (trails.segments.bound === 0) mesh.isReady(true);
    mesh.isVisible = trails.segments.bound > 0;
  }

  dispose(): void {
    this.parts?.feed.dispose();
    this.parts?.mesh.dispose();
    this.parts?.material.dispose();
    this.parts = undefined;
  }

  private build(trails: TrailSimulation): Parts {
    const mesh = new Mesh(`${this.simulation.system.name} trails`, this.scene);
    const material = new ParticleMaterial(this.scene, {
      chunks: ['particle/camera', 'particle/trail.vertex'],
      attributes: ['position', ...attributes.map(({ kind }) => kind)],
    });
    mesh.setVerticesData('position', corners);
    mesh.setIndices([0, 1, 2, 0, 2, 3]);
    mesh.material = material;
    mesh.alwaysSelectAsActiveMesh = mesh.doNotSerialize = true;
    mesh.isPickable = false;
    // Particles may share the texture, and they clamp it.
    mesh.onBeforeRenderObservable.add(() => this.setRepeating(this.repeats));
    mesh.onAfterRenderObservable.add(() => this.setRepeating(false));
    return { trails, mesh, material, feed: new InstanceFeed(mesh, trails.segments, attributes) };
  }

  private get repeats(): boolean {
    const { textureMode, textureScale } = this.simulation.system.trails;
    return (
      textureScale < 0 || textureScale > 1 || (textureMode !== 'stretch' && textureMode !== 'distributePerSegment')
    );
  }

  private setRepeating(repeats: boolean): void {
    if (this.sprite) this.sprite.wrapU = repeats ? Texture.WRAP_ADDRESSMODE : Texture.CLAMP_ADDRESSMODE;
  }
}
