import {
  BackSide,
  DoubleSide,
  FrontSide,
  type IUniform,
  Material,
  type Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type Scene,
  Vector4,
  type WebGLRenderer,
} from 'three';
import type { Uniforms } from '../../runtime/meshes/dissolve-values';
import type { CutMaterials, DrawnPart } from '../../runtime/meshes/mesh-views';
import { passCamera } from '../cameras';
import type { DissolveInputs } from './dissolve-inputs';
import { addDissolve } from './shaders';

export interface DissolveStage {
  readonly scene: Scene;
  readonly renderer: WebGLRenderer;
  /** Takes over the disposal of copies that are no longer in use. */
  keep(copies: readonly Material[]): void;
}

type Wear = Pick<Mesh, 'material' | 'customDepthMaterial' | 'customDistanceMaterial' | 'frustumCulled'>;

/** The uniforms of one mesh's material. */
class CutUniforms implements Uniforms {
  readonly all: Record<string, IUniform>;

  constructor(
    private readonly inputs: DissolveInputs,
    private readonly firstVertex: number,
    private readonly hidesBackFaces: boolean,
  ) {
    this.all = { dissolveVertices: { value: inputs.vertices }, dissolveImage: { value: inputs.image } };
  }

  update(): void {
    this.inputs.writeCut(this, this.firstVertex, this.hidesBackFaces);
    this.inputs.bindPaint(this);
  }

  setFloat4(name: string, x: number, y: number, z: number, w: number): void {
    ((this.all[name] ??= { value: new Vector4() }).value as Vector4).set(x, y, z, w);
  }
}

/** It inherits from the source, so the game's changes to that still show, and its own hooks still run. */
function withDissolve(source: Material, uniforms: CutUniforms, paints: boolean): Material {
  const hasImage = !!uniforms.all.dissolveImage.value;
  const { id, uuid } = new Material() as Material & { id: number };
  const copy: Material = Object.create(source, { id: { value: id }, _listeners: { value: {} } });
  copy.onBeforeCompile = (shader, renderer) => {
    source.onBeforeCompile.call(copy, shader, renderer);
    Object.assign(shader.uniforms, uniforms.all);
    addDissolve(shader, paints, hasImage);
  };
  copy.customProgramCacheKey = () => `${source.customProgramCacheKey()} kunai dissolve ${hasImage}`;
  if (paints && source.side === FrontSide)
    Object.assign(copy, { side: DoubleSide, forceSinglePass: true, shadowSide: source.shadowSide ?? BackSide });
  return Object.assign(copy, { uuid });
}

export class DissolveMaterials implements CutMaterials {
  private readonly parts: { readonly mesh: Mesh; readonly own: Wear; readonly cut: Wear }[];
  private readonly uniforms: CutUniforms[] = [];
  private readonly copies: Material[] = [];
  private compiling: 'no' | 'yes' | 'done' = 'no';
  private isApplied = false;

  constructor(
    parts: readonly DrawnPart<Mesh>[],
    inputs: DissolveInputs,
    private readonly stage: DissolveStage,
  ) {
    this.parts = parts.map(({ mesh, firstVertex }) => {
      const { material, customDepthMaterial, customDistanceMaterial, frustumCulled } = mesh;
      const copyOf = (source: Material, paints = true): Material => {
        const uniforms = new CutUniforms(inputs, firstVertex, paints && source.side === FrontSide);
        this.uniforms.push(uniforms);
        return this.copies[this.copies.push(withDissolve(source, uniforms, paints)) - 1];
      };
      const cut = {
        material: Array.isArray(material) ? material.map((each) => copyOf(each)) : copyOf(material),
        customDepthMaterial: copyOf(customDepthMaterial ?? new MeshDepthMaterial(), false),
        customDistanceMaterial: copyOf(customDistanceMaterial ?? new MeshDistanceMaterial(), false),
        // Its pieces may fly beyond its bounds.
        frustumCulled: false,
      };
      return { mesh, own: { material, customDepthMaterial, customDistanceMaterial, frustumCulled }, cut };
    });
  }

  /** Asking starts the compiling. */
  get isCompiled(): boolean {
    if (this.compiling !== 'no') return this.compiling === 'done';
    const { renderer, scene } = this.stage;
    const { isApplied } = this;
    this.compiling = 'yes';
    this.apply();
    const compiled = this.parts.map(({ mesh }) => renderer.compileAsync(mesh, passCamera, scene));
    if (!isApplied) this.giveBack();
    void Promise.all(compiled).then(() => (this.compiling = 'done'));
    return false;
  }

  apply(): void {
    for (const uniforms of this.uniforms) uniforms.update();
    if (!this.isApplied) for (const { mesh, cut } of this.parts) Object.assign(mesh, cut);
    this.isApplied = true;
  }

  dispose(): void {
    if (this.isApplied) this.giveBack();
    this.stage.keep(this.copies);
  }

  /** A material that the game has given a mesh in the meantime stays. */
  private giveBack(): void {
    for (const { mesh, own, cut } of this.parts)
      Object.assign(mesh, own, mesh.material !== cut.material && { material: mesh.material });
    this.isApplied = false;
  }
}
