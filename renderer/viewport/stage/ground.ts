import type { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { materialOf } from '../../../modules/babylon/late-internals';
import { emitterOf } from '../../../modules/babylon/shaders/language';
import { read } from '../../../shaders/language/shader/inputs';
import { rasterised } from '../../../shaders/language/shader/stages';
import { ShaderWriter } from '../../../shaders/language/shader/writer';
import { vec2, vec4 } from '../../../shaders/language/vectors';
import { groundColor } from '../../../shaders/passes/stage/backdrop';
import type { Backdrop } from './backdrop';
import { createHills } from './hills';
import { lightOnFloor, type Lights } from './lighting';

/** A standard material clips at 1, so the floor is dark there and brightened after, which leaves room for particle lights. */
const openFloor = 0.2;

/** Paints the grid on the light that Babylon's own material gathers, shadows and all. */
class GridPlugin extends MaterialPluginBase {
  constructor(
    material: StandardMaterial,
    private readonly backdrop: () => Backdrop,
    private readonly reach: () => number,
  ) {
    super(material, 'Grid', 200, {}, true, true);
  }

  override isCompatible(): boolean {
    return true;
  }

  override getUniforms(): ReturnType<MaterialPluginBase['getUniforms']> {
    return {
      ubo: ['firstColor', 'secondColor', 'floorColor', 'groundLook'].map((name) => ({ name, size: 4, type: 'vec4' })),
    };
  }

  override bindForSubMesh(uniforms: UniformBuffer): void {
    const { first, second, floor, lines } = this.backdrop();
    uniforms.updateColor4('firstColor', first, 1);
    uniforms.updateColor4('secondColor', second, 1);
    const isGamma = !materialOf(this).getScene().imageProcessingConfiguration.applyByPostProcess;
    uniforms.updateFloat4('floorColor', ...floor, 1);
    uniforms.updateFloat4('groundLook', lines, this.reach(), Number(isGamma), 0);
  }

  override getCustomCode(shaderType: string): Record<string, string> | null {
    if (shaderType !== 'fragment') return null;
    const engine = materialOf(this).getScene().getEngine();
    const writer = new ShaderWriter(emitterOf(engine).syntax.fragment);
    const color = { kind: 'foreign', name: 'color', size: 4 } as const;
    const { x, z } = read({ kind: 'varying', name: 'vPositionW', size: 3 });
    writer.write(color, vec4(groundColor(vec2(x, z), read(color).xyz, openFloor ** 2.2, rasterised(writer)), 1));
    return { CUSTOM_FRAGMENT_BEFORE_FRAGCOLOR: `{\n${writer.code}\n}` };
  }
}

export interface GroundLook {
  /** `depth` is never seen, but hides what is under it and takes decals. */
  readonly shows: 'all' | 'depth' | 'nothing';
  readonly isHilly: boolean;
  readonly lights: Lights;
}

/** A floor at y = 0 with a line every metre, which fades into the backdrop. Hills can take its place. */
export function addGround(camera: ArcRotateCamera, backdrop: () => Backdrop): (look: GroundLook) => void {
  const scene = camera.getScene();
  const reach = (): number => backdrop().reach * (8 + 2 * (camera.radius + camera.target.length()));
  const material = new StandardMaterial('ground', scene);
  material.specularColor.setAll(0);
  material.maxSimultaneousLights = 8;
  new GridPlugin(material, backdrop, reach);
  const asGround = (mesh: Mesh): Mesh =>
    Object.assign(mesh, { material, receiveShadows: true, isPickable: false, metadata: { castsNoShadow: true } });
  const ground = asGround(CreateGround('ground', { width: 2, height: 2 }, scene));
  scene.onBeforeRenderObservable.add(() => ground.scaling.setAll(reach()));
  let hills: Mesh | undefined;
  return ({ shows, isHilly, lights }) => {
    material.diffuseColor.setAll(openFloor / lightOnFloor(lights));
    material.disableColorWrite = shows === 'depth';
    if (isHilly) hills ??= asGround(createHills(scene));
    hills?.setEnabled(isHilly && shows !== 'nothing');
    ground.setEnabled(!isHilly && shows !== 'nothing');
  };
}
