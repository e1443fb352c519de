/** Babylon draws shadows and depth with shaders that take no plugins. These are those shaders with the cut added. */
import type { Material } from '@babylonjs/core/Materials/material.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { ShadowDepthWrapper } from '@babylonjs/core/Materials/shadowDepthWrapper.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { DepthRenderer } from '@babylonjs/core/Rendering/depthRenderer.js';
import { depthPixelShader } from '@babylonjs/core/Shaders/depth.fragment.js';
import { depthVertexShader } from '@babylonjs/core/Shaders/depth.vertex.js';
import { shadowMapPixelShader } from '@babylonjs/core/Shaders/shadowMap.fragment.js';
import { shadowMapVertexShader } from '@babylonjs/core/Shaders/shadowMap.vertex.js';
import { depthPixelShaderWGSL } from '@babylonjs/core/ShadersWGSL/depth.fragment.js';
import { depthVertexShaderWGSL } from '@babylonjs/core/ShadersWGSL/depth.vertex.js';
import { shadowMapPixelShaderWGSL } from '@babylonjs/core/ShadersWGSL/shadowMap.fragment.js';
import { shadowMapVertexShaderWGSL } from '@babylonjs/core/ShadersWGSL/shadowMap.vertex.js';
import { languageOf } from '../shaders/language';
import { cutUniforms, type DissolveInputs, dissolveSamplers, type MaterialInputs } from './dissolve-inputs';
import type { KeptShaders } from './kept-shaders';
import { withCut } from './shaders';
import { depthDefinesOf } from '../late-internals';

const passes = {
  shadow: {
    [ShaderLanguage.GLSL]: [shadowMapVertexShader, shadowMapPixelShader],
    [ShaderLanguage.WGSL]: [shadowMapVertexShaderWGSL, shadowMapPixelShaderWGSL],
    uniforms: ['world', 'biasAndScaleSM', 'depthValuesSM', 'lightDataSM', 'softTransparentShadowSM'],
    uniformBuffers: ['Scene', 'Mesh'],
  },
  depth: {
    [ShaderLanguage.GLSL]: [depthVertexShader, depthPixelShader],
    [ShaderLanguage.WGSL]: [depthVertexShaderWGSL, depthPixelShaderWGSL],
    uniforms: ['world', 'view', 'viewProjection', 'depthValues'],
    uniformBuffers: [],
  },
};

/** A dissolving material, and one of the meshes that it draws, which all have the same `passKindOf`. */
export interface Caster extends MaterialInputs {
  readonly mesh: Mesh;
  readonly material: Material;
  readonly inputs: DissolveInputs;
  readonly shaders: KeptShaders;
}

/** All of a mesh that shapes the materials of its passes. A `ShaderMaterial` binds bones only for the first mesh in a row. */
export function passKindOf(mesh: Mesh, material: Material): string {
  const bones = mesh.skeleton?.needInitialSkinMatrix ? mesh : mesh.skeleton;
  const attributes = ['normal', 'uv'].map((kind) => mesh.isVerticesDataPresent(kind));
  return [bones?.uniqueId, ...attributes, material.needAlphaTestingForMesh(mesh)].join();
}

function passMaterial(name: keyof typeof passes, caster: Caster, passDefines: string[]): ShaderMaterial {
  const { mesh, material, inputs } = caster;
  const pass = passes[name];
  const language = languageOf(mesh.getEngine());
  const [vertex, fragment] = pass[language];
  const sources = withCut(vertex.shader, fragment.shader, language, inputs.hasImage);
  const cutout =
    material.needAlphaTestingForMesh(mesh) && mesh.isVerticesDataPresent('uv') && material.getAlphaTestTexture();
  const threshold = (material as { alphaCutOff?: number }).alphaCutOff ?? 0.4;
  const result = new ShaderMaterial(`${material.name} ${name}`, mesh.getScene(), sources, {
    shaderLanguage: language,
    attributes: ['position', 'normal', ...(cutout ? ['uv'] : [])].filter((kind) => mesh.isVerticesDataPresent(kind)),
    uniforms: [...pass.uniforms, ...cutUniforms],
    uniformBuffers: [...pass.uniformBuffers],
    samplers: [...dissolveSamplers],
    defines: [
      ...passDefines,
      ...(mesh.isVerticesDataPresent('normal') ? ['NORMAL'] : []),
      ...(cutout ? ['UV1', 'ALPHATEST', 'ALPHATEXTURE', `ALPHATESTVALUE ${threshold.toFixed(4)}`] : []),
    ],
  });
  // A depth renderer takes these from the material of its own pass.
  const { backFaceCulling, sideOrientation, disableDepthWrite } = material;
  Object.assign(result, { backFaceCulling, sideOrientation, disableDepthWrite });
  if (cutout) result.setTexture('diffuseSampler', cutout).setMatrix('diffuseMatrix', cutout.getTextureMatrix());
  result.onBindObservable.add((drawn) => inputs.bindCut(result.getEffect(), caster, drawn));
  caster.shaders.watch(result);
  return result;
}

export function depthMaterial(caster: Caster, renderer: DepthRenderer): ShaderMaterial {
  const defines = depthDefinesOf(renderer);
  return passMaterial(
    'depth',
    caster,
    Object.keys(defines).filter((name) => defines[name]),
  );
}

/** Babylon's own wrapper would compile a shader for each mesh. This one lets meshes and instances share them. */
export class DissolveShadow extends ShadowDepthWrapper {
  private readonly material: ShaderMaterial;
  private readonly ownDefines: readonly string[];

  constructor(caster: Caster) {
    const material = passMaterial('shadow', caster, []);
    super(material, material.getScene(), { standalone: true });
    this.material = material;
    this.ownDefines = material.options.defines;
  }

  override isReadyForSubMesh(subMesh: SubMesh, defines: string[], _generator: unknown, useInstances: boolean): boolean {
    this.material.options.defines = [...this.ownDefines, ...defines];
    return this.material.isReadyForSubMesh(subMesh.getMesh(), subMesh, useInstances);
  }

  /** The generator then takes the one that the material has left on the sub-mesh. */
  override getEffect(): null {
    return null;
  }

  override dispose(): void {
    super.dispose();
    this.material.dispose();
  }
}
