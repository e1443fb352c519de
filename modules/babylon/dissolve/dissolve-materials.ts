import type { Material } from '@babylonjs/core/Materials/material.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { DepthRenderer } from '@babylonjs/core/Rendering/depthRenderer.js';
import { copyMaterial } from './copy-material';
import type { DissolveInputs } from './dissolve-inputs';
import { DissolvePlugin } from './dissolve-plugin';
import { type Caster, depthMaterial, DissolveShadow } from './pass-materials';

/** A Babylon mesh, and where its vertices begin among its body's. */
export interface DrawnPart {
  readonly mesh: Mesh;
  readonly firstVertex: number;
}

/** Dissolving copies of one mesh's materials, for every pass. Disposing of it gives the mesh its own back. */
export class DissolveMaterials {
  private readonly own: Pick<Mesh, 'material' | 'alwaysSelectAsActiveMesh' | 'getLOD'>;
  private readonly ownDepthMaterials = new Map<number, Material | undefined>();
  private readonly material: Material;
  /** Never drawn. Asking whether a material is ready for it compiles the material's shader. */
  private readonly probes: SubMesh[];
  private readonly casters: Caster[] = [];
  private readonly made: { dispose(): void }[] = [];
  private isApplied = false;

  constructor(
    private readonly part: DrawnPart,
    private readonly inputs: DissolveInputs,
  ) {
    const { mesh } = part;
    this.own = {
      material: mesh.material,
      alwaysSelectAsActiveMesh: mesh.alwaysSelectAsActiveMesh,
      getLOD: mesh.getLOD,
    };
    this.material = this.extend(mesh.material);
    this.probes = this.casters.map(() => new SubMesh(0, 0, 0, 0, 0, mesh, undefined, false, false));
  }

  /** A game's character would blink out if it took these materials before this. */
  get isCompiled(): boolean {
    const { mesh } = this.part;
    if (this.isApplied || mesh.isDisposed()) return true;
    return this.casters.map(({ material }, i) => material.isReadyForSubMesh(mesh, this.probes[i])).every(Boolean);
  }

  apply(): void {
    const { mesh } = this.part;
    if (this.isApplied || mesh.isDisposed()) return;
    this.isApplied = true;
    mesh.material = this.material;
    // Bones and pulling both take vertices out of the mesh's bounds.
    mesh.alwaysSelectAsActiveMesh = true;
    // Its other levels of detail have materials of their own, and would stay whole.
    mesh.getLOD = () => mesh;
  }

  joinDepthPass(renderer: DepthRenderer): void {
    const { mesh } = this.part;
    const pass = renderer.getDepthMap().renderPassId;
    if (this.ownDepthMaterials.has(pass) || this.casters.length === 0) return;
    if (this.casters[0].material.needAlphaBlendingForMesh(mesh) && !renderer.forceDepthWriteTransparentMeshes) return;
    const material = depthMaterial(this.casters[0], renderer);
    this.made.push(material);
    this.ownDepthMaterials.set(pass, mesh.getMaterialForRenderPass(pass));
    mesh.setMaterialForRenderPass(pass, material);
  }

  dispose(): void {
    const { mesh } = this.part;
    if (!mesh.isDisposed()) {
      Object.assign(mesh, this.own);
      for (const [pass, material] of this.ownDepthMaterials) mesh.setMaterialForRenderPass(pass, material);
      // The shadow pass would go on with the shader that it has cached.
      mesh.resetDrawCache();
    }
    // A clone that was made meanwhile has the ofPart too.
    for (const other of mesh.getScene().meshes)
      if (other.material === this.material) other.material = this.own.material;
    for (const probe of this.probes) probe.resetDrawCache();
    for (const thing of this.made) thing.dispose();
  }

  private extend(source: Material | null): Material {
    const { part, inputs } = this;
    const scene = part.mesh.getScene();
    if (source instanceof MultiMaterial) {
      const multi = new MultiMaterial(source.name, scene);
      multi.subMaterials = source.subMaterials.map((material) => this.extend(material));
      this.made.push(multi);
      return multi;
    }
    const material = copyMaterial(source ?? scene.defaultMaterial);
    const caster = { ...part, material, inputs, hidesBackFaces: material.backFaceCulling };
    new DissolvePlugin(material, inputs, caster);
    material.backFaceCulling = false;
    material.shadowDepthWrapper = new DissolveShadow(caster);
    this.casters.push(caster);
    this.made.push(material.shadowDepthWrapper, material);
    return material;
  }
}
