import type { Light } from '@babylonjs/core/Lights/light.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { useShader } from '../late-internals';
import { takesLightPlugin } from './light-plugin';
import { hasMaterial, shaderStatesOf } from './shader-states';

/** As a node material is. A background material takes lights only for their shadows. */
function needsStandIns(material: Material): boolean {
  return !takesLightPlugin(material) && 'maxSimultaneousLights' in material && !('shadowOnly' in material);
}

const hasSuchMaterial = (mesh: AbstractMesh): boolean => hasMaterial(mesh, needsStandIns);

/** Lights the meshes whose materials take no plugin: point lights stand behind the game's own, while any shines. */
export class StandIns {
  private readonly lit = new Set<AbstractMesh>();

  constructor(
    private readonly scene: Scene,
    private readonly lights: readonly Light[],
  ) {}

  get meshes(): AbstractMesh[] {
    return this.scene.materials.some(needsStandIns) ? this.scene.meshes.filter(hasSuchMaterial) : [];
  }

  /** Call it in each frame, since Babylon puts a light that is switched on at the end of each mesh's list. */
  switchOn(isOn: boolean): void {
    const { lit, lights, scene } = this;
    if (isOn && scene.materials.some(needsStandIns)) {
      for (const mesh of scene.meshes)
        if (mesh.lightSources.at(-1) !== lights.at(-1) && hasSuchMaterial(mesh)) {
          lit.add(mesh);
          this.give(mesh, lights);
        }
    } else if (lit.size > 0) {
      for (const mesh of lit) this.give(mesh, []);
      lit.clear();
    }
  }

  private give(mesh: AbstractMesh, lights: readonly Light[]): void {
    const sources = mesh.lightSources;
    sources.splice(0, sources.length, ...sources.filter((light) => !this.lights.includes(light)), ...lights);
    for (const { state, effect, defines } of shaderStatesOf(mesh)) {
      defines.markAsLightDirty();
      useShader(state, effect, defines);
    }
  }
}
