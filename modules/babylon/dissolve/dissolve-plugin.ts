import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import {
  cutUniforms,
  type DissolveInputs,
  dissolveSamplers,
  paintUniforms,
  type MaterialInputs,
} from './dissolve-inputs';
import { dissolveCode } from './shaders';
import { definesOfPlugins, enablePlugin, materialOf } from '../late-internals';

/** After the built-in plugins, whose colour it paints over. */
const priority = 900;

/** Adds the cut and its colours to a PBR or standard material. */
export class DissolvePlugin extends MaterialPluginBase {
  constructor(
    material: Material,
    private readonly inputs: DissolveInputs,
    private readonly own: MaterialInputs,
  ) {
    super(material, 'KunaiDissolve', priority, { ...definesOfPlugins(material), DISSOLVE_TEXTURE: false });
    this.doNotSerialize = true;
    this.registerForExtraEvents = true;
    enablePlugin(this);
  }

  override getClassName(): string {
    return 'KunaiDissolvePlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  /** The code differs, and Babylon tells shaders apart by their defines. */
  override prepareDefines(defines: MaterialDefines): void {
    defines.DISSOLVE_TEXTURE = this.inputs.hasImage;
  }

  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: [...cutUniforms, ...paintUniforms] };
  }

  override getSamplers(samplers: string[]): void {
    samplers.push(...dissolveSamplers);
  }

  override hardBindForSubMesh(_buffer: unknown, _scene: unknown, _engine: unknown, subMesh: SubMesh): void {
    this.inputs.bindCut(subMesh.effect!, this.own, subMesh.getRenderingMesh());
    this.inputs.bindPaint(subMesh.effect!);
  }

  override getCustomCode(stage: string, language = ShaderLanguage.GLSL): Record<string, string> {
    const host = materialOf(this) instanceof StandardMaterial ? 'standard' : 'pbr';
    // Babylon asks once before the constructor has run, for the names of the hooks.
    const code = dissolveCode(language, host, !!this.inputs?.hasImage);
    if (stage === 'vertex')
      return { CUSTOM_VERTEX_DEFINITIONS: code.vertexDefinitions, CUSTOM_VERTEX_UPDATE_WORLDPOS: code.move };
    return {
      CUSTOM_FRAGMENT_DEFINITIONS: code.fragmentDefinitions,
      CUSTOM_FRAGMENT_MAIN_BEGIN: code.cut,
      CUSTOM_FRAGMENT_BEFORE_FOG: code.paint,
    };
  }
}
