import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Assets } from '../simulation/assets';
import type { SystemSimulation } from '../simulation/system-simulation';
import { InstanceFeed } from './instance-feed';
import { ParticleMaterial } from './particle-material';
import type { TextureLibrary } from './texture-library';

const corners = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
const attributes = [
  { kind: 'centerAndRoll', word: 0, size: 4 },
  { kind: 'size', word: 4, size: 2 },
  { kind: 'tint', word: 6, size: 4, packed: true },
];

/** Draws one system: one quad, instanced over its draw records. */
export class SystemView {
  private readonly textures: TextureLibrary;
  private readonly mesh: Mesh;
  private readonly material: ParticleMaterial;
  private readonly feed: InstanceFeed;

  constructor(
    private readonly simulation: SystemSimulation,
    scene: Scene,
    { textures }: { textures: TextureLibrary; assets?: Assets },
  ) {
    this.textures = textures;
    this.mesh = new Mesh(simulation.system.name, scene);
    this.mesh.setVerticesData('position', corners);
    this.mesh.setIndices([0, 1, 2, 0, 2, 3]);
    this.mesh.material = this.material = new ParticleMaterial(scene, {
      chunks: ['particle/billboard.vertex'],
      attributes: ['position', ...attributes.map(({ kind }) => kind)],
      uniforms: ['screenSizeRange'],
    });
    this.mesh.alwaysSelectAsActiveMesh = this.mesh.doNotSerialize = true;
    this.mesh.isPickable = this.mesh.isVisible = false;
    this.feed = new InstanceFeed(this.mesh, simulation.drawRecords, attributes);
    textures.get(simulation.system.material.texture);
  }

  /** Whether its shader is compiled, or it has nothing to draw. */
  get ready(): boolean {
    return !this.mesh.isVisible || this.mesh.isReady(true);
  }

  hide(): void {
    this.mesh.isVisible = false;
  }

  /** Call it once the draw records are filled and submitted. */
  update(): void {
    const { system, pose, drawRecords } = this.simulation;
    const sprite = this.textures.get(system.material.texture);
    if (!sprite || system.renderer.renderMode === 'none') return this.hide();
    this.material.apply(system.material, sprite);
    this.material.setVector2('screenSizeRange', {
      x: system.renderer.minParticleSize,
      y: system.renderer.maxParticleSize,
    });
    this.feed.update();
    // The records are in world space. The mesh's place only orders it among the scene's transparent things.
    this.mesh.position.set(pose.values[0], pose.values[1], pose.values[2]);
    // Asking starts the shader compiling before the first particle needs it.
    if (drawRecords.bound === 0) this.mesh.isReady(true);
    this.mesh.isVisible = drawRecords.bound > 0;
  }

  dispose(): void {
    this.mesh.dispose();
    this.material.dispose();
    this.feed.dispose();
  }
}
