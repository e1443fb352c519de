import type { Material } from '@babylonjs/core/Materials/material.js';
import { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { DepthRenderer } from '@babylonjs/core/Rendering/depthRenderer.js';
import type { DrawnPart } from '../../runtime/meshes/mesh-views';
import { copyMaterial } from './copy-material';
import type { DissolveInputs } from './dissolve-inputs';
import { DissolvePlugin } from './dissolve-plugin';
import type { KeptShaders } from './kept-shaders';
import { LayerShaders } from './layer-shaders';
import { type Caster, depthMaterial, DissolveShadow, passKindOf } from './pass-materials';

interface Part {
  readonly mesh: Mesh;
  readonly own: Pick<Mesh, 'material' | 'alwaysSelectAsActiveMesh' | 'getLOD'>;
  readonly ownDepthMaterials: Map<number, Material | undefined>;
  readonly material: Material;
  readonly casters: readonly Caster[];
  /** Never drawn. Asking whether a material is ready for it compiles the material's shader. */
  readonly probes: readonly SubMesh[];
}

/**
 * Dissolving copies of one body's materials, for every pass. Meshes that shared a material share its copy. Disposing of
 * it gives the meshes their own back.
 */
export class DissolveMaterials {
  private readonly parts: readonly Part[];
  private readonly firstVertices: Caster['firstVertices'];
  private readonly casters = new Map<string, Caster>();
  private readonly depthMaterials = new Map<string, Material>();
  /** Of each copy. */
  private readonly sources = new Map<Material | null, Material | null>();
  private readonly layers: LayerShaders;
  private readonly leaveLayers: (() => void)[] = [];
  private isApplied = false;

  constructor(
    parts: readonly DrawnPart<Mesh>[],
    private readonly inputs: DissolveInputs,
    private readonly shaders: KeptShaders,
  ) {
    this.firstVertices = new Map(parts.map(({ mesh, firstVertex }) => [mesh, firstVertex]));
    this.layers = new LayerShaders({ inputs, shaders, firstVertices: this.firstVertices });
    this.parts = parts.map(({ mesh }) => {
      const { material, alwaysSelectAsActiveMesh, getLOD } = mesh;
      const casters: Caster[] = [];
      return {
        mesh,
        own: { material, alwaysSelectAsActiveMesh, getLOD },
        ownDepthMaterials: new Map(),
        material: this.extend(material, mesh, casters),
        casters,
        probes: casters.map(() => new SubMesh(0, 0, 0, 0, 0, mesh, undefined, false, false)),
      };
    });
  }

  /** A game's character would blink out if it took these materials before this. */
  get isCompiled(): boolean {
    if (this.isApplied) return true;
    return this.liveParts
      .flatMap(({ mesh, casters, probes }) => [
        ...casters.map(({ material }, i) => material.isReadyForSubMesh(mesh, probes[i])),
        this.layers.areCompiledFor(mesh),
      ])
      .every(Boolean);
  }

  /** To all parts at once, so that none dissolves ahead of the others. */
  apply(): void {
    if (this.isApplied) return;
    this.isApplied = true;
    for (const { mesh, material } of this.liveParts) {
      mesh.material = material;
      // Bones and pulling both take vertices out of the mesh's bounds.
      mesh.alwaysSelectAsActiveMesh = true;
      // Its other levels of detail have materials of their own, and would stay whole.
      mesh.getLOD = () => mesh;
      this.leaveLayers.push(this.layers.applyTo(mesh));
    }
  }

  joinDepthPass(renderer: DepthRenderer): void {
    const pass = renderer.getDepthMap().renderPassId;
    for (const { mesh, casters, ownDepthMaterials } of this.parts) {
      if (ownDepthMaterials.has(pass) || casters.length === 0) continue;
      const { material } = casters[0];
      if (material.needAlphaBlendingForMesh(mesh) && !renderer.forceDepthWriteTransparentMeshes) continue;
      const key = `${material.uniqueId} ${pass}`;
      if (!this.depthMaterials.has(key)) this.depthMaterials.set(key, depthMaterial(casters[0], renderer));
      ownDepthMaterials.set(pass, mesh.getMaterialForRenderPass(pass));
      mesh.setMaterialForRenderPass(pass, this.depthMaterials.get(key));
    }
  }

  dispose(): void {
    for (const leave of this.leaveLayers) leave();
    for (const { mesh, own, material, ownDepthMaterials } of this.liveParts) {
      // The game may have given it another meanwhile.
      Object.assign(mesh, own, mesh.material !== material && { material: mesh.material });
      for (const [pass, material] of ownDepthMaterials) mesh.setMaterialForRenderPass(pass, material);
      // The shadow pass would go on with the shader that it has cached.
      mesh.resetDrawCache();
    }
    // A clone that was made meanwhile has the copy too.
    for (const other of this.parts[0]?.mesh.getScene().meshes ?? [])
      if (this.sources.has(other.material)) other.material = this.sources.get(other.material)!;
    for (const { probes } of this.parts) for (const probe of probes) probe.resetDrawCache();
    for (const { material } of this.casters.values()) material.shadowDepthWrapper!.dispose();
    for (const material of [...this.sources.keys(), ...this.depthMaterials.values()]) material!.dispose();
  }

  private get liveParts(): Part[] {
    return this.parts.filter(({ mesh }) => !mesh.isDisposed());
  }

  /** Adds each single material to `casters`. */
  private extend(source: Material | null, mesh: Mesh, casters: Caster[]): Material {
    if (source instanceof MultiMaterial) {
      const multi = new MultiMaterial(source.name, mesh.getScene());
      multi.subMaterials = source.subMaterials.map((material) => this.extend(material, mesh, casters));
      this.sources.set(multi, source);
      return multi;
    }
    const drawn = source ?? mesh.getScene().defaultMaterial;
    const key = `${source?.uniqueId} ${passKindOf(mesh, drawn)}`;
    if (!this.casters.has(key)) {
      const { inputs, shaders, firstVertices } = this;
      const material = copyMaterial(drawn);
      const caster = { mesh, material, inputs, shaders, firstVertices, hidesBackFaces: material.backFaceCulling };
      new DissolvePlugin(material, inputs, caster);
      shaders.watch(material);
      material.backFaceCulling = false;
      material.shadowDepthWrapper = new DissolveShadow(caster);
      this.casters.set(key, caster);
      this.sources.set(material, source);
    }
    casters.push(this.casters.get(key)!);
    return this.casters.get(key)!.material;
  }
}
