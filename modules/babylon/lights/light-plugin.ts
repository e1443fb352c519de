import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { askForNormals, definesOfPlugins, materialOf } from '../late-internals';

/** Two rows a light: its place and 1 / range², and its colour and range. */
export interface LightTable {
  readonly count: number;
  rowsOf(count: number): Float32Array;
}

/** Standard and PBR materials. It imports neither, since a game may have only one. */
export function takesLightPlugin(material: Material): boolean {
  return 'linkEmissiveWithDiffuse' in material || 'isMetallicWorkflow' in material;
}

/** What Babylon's code reads of a point light, by the names that it uses. It declares `coloredFresnel` only for a game's light. */
const glue = {
  [ShaderLanguage.GLSL]: {
    definitions: `uniform vec4 kunaiLights[KUNAI_LIGHT_ROWS];
uniform vec4 kunaiLightCount;
struct KunaiLight{vec4 vLightData;vec4 vLightDiffuse;vec4 vLightSpecular;vec4 vLightFalloff;};`,
    loop: `for(int kunai=0;kunai<int(kunaiLightCount.x);kunai++){
vec3 coloredFresnel;
vec4 kunaiPlace=kunaiLights[2*kunai],kunaiColor=kunaiLights[2*kunai+1];
KunaiLight lightKUNAI=KunaiLight(vec4(kunaiPlace.xyz,0.),kunaiColor,vec4(kunaiColor.rgb,1e-5),vec4(kunaiColor.w,kunaiPlace.w,0.,0.));`,
  },
  [ShaderLanguage.WGSL]: {
    definitions: `uniform kunaiLights: array<vec4f, KUNAI_LIGHT_ROWS>;
uniform kunaiLightCount: vec4f;
struct KunaiLight{vLightData:vec4f,vLightDiffuse:vec4f,vLightSpecular:vec4f,vLightFalloff:vec4f};`,
    loop: `for(var kunai=0;kunai<i32(uniforms.kunaiLightCount.x);kunai++){
var coloredFresnel: vec3f;
let kunaiPlace=uniforms.kunaiLights[2*kunai];let kunaiColor=uniforms.kunaiLights[2*kunai+1];
let lightKUNAI=KunaiLight(vec4f(kunaiPlace.xyz,0.),kunaiColor,vec4f(kunaiColor.rgb,1e-5),vec4f(kunaiColor.w,kunaiPlace.w,0.,0.));`,
  },
};

/** The statement that follows the game's own lights, in both kinds of material. */
const afterLights = '!aggShadow=aggShadow/numLights;';
const priority = 800;

/**
 * Runs Babylon's own code for a point light in a loop, once for each particle light that shines. Their number is a
 * uniform, so one shader serves for any, and they take no place among the game's lights.
 */
export class LightPlugin extends MaterialPluginBase {
  constructor(
    material: Material,
    private readonly table: LightTable,
  ) {
    super(
      material,
      'KunaiLights',
      priority,
      { ...definesOfPlugins(material), LIGHTKUNAI: false, POINTLIGHTKUNAI: false, KUNAI_LIGHT_ROWS: 0 },
      true,
      true,
    );
    this.doNotSerialize = true;
  }

  override getClassName(): string {
    return 'KunaiLightPlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  override prepareDefinesBeforeAttributes(defines: MaterialDefines, _: Scene, mesh: AbstractMesh): void {
    const { disableLighting, unlit, maxSimultaneousLights } = materialOf(this) as StandardMaterial & {
      unlit?: boolean;
    };
    const isLit = !disableLighting && !unlit && maxSimultaneousLights > 0;
    defines.LIGHTKUNAI = defines.POINTLIGHTKUNAI = isLit;
    defines.KUNAI_LIGHT_ROWS = isLit ? 2 * maxSimultaneousLights : 0;
    if (!isLit || mesh.lightSources.length > 0) return;
    // Babylon leaves these out where the game has no light.
    defines.SPECULARTERM = true;
    askForNormals(defines);
  }

  override getUniforms(): { externalUniforms: string[] } {
    return { externalUniforms: ['kunaiLights', 'kunaiLightCount'] };
  }

  override bindForSubMesh(
    _buffer: unknown,
    scene: Scene,
    _engine: unknown,
    { effect, materialDefines }: SubMesh,
  ): void {
    const count = scene.lightsEnabled ? Math.min(this.table.count, materialDefines!.KUNAI_LIGHT_ROWS / 2 || 0) : 0;
    effect!.setFloat4('kunaiLightCount', count, 0, 0, 0);
    if (count > 0) effect!.setFloatArray4('kunaiLights', this.table.rowsOf(count));
  }

  override getCustomCode(stage: string, language = ShaderLanguage.GLSL): Record<string, string> | null {
    if (stage === 'vertex') return null;
    const { definitions, loop } = glue[language];
    // It is there once the material compiles. Babylon asks earlier too, for the names of the hooks.
    const light = ShaderStore.GetIncludesShadersStore(language).lightFragment?.replaceAll('{X}', 'KUNAI');
    const guarded = (code: string): string => `\n#ifdef LIGHTKUNAI\n${code}\n#endif\n`;
    return { CUSTOM_FRAGMENT_DEFINITIONS: guarded(definitions), [afterLights]: `$0${guarded(`${loop}\n${light}\n}`)}` };
  }
}
