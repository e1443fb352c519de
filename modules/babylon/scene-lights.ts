import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Material } from '@babylonjs/core/Materials/material.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { ParticleLight } from '../runtime/adapter';
import { sharedLights } from '../runtime/lights/light-selection';
import { keepingShaders, useShader } from './late-internals';
import { compileFor, meshesOfGame, pictureOf, untilCompiled } from './passes/game-shaders';
import { rehearsalOf } from './passes/rehearsal-code';
import { shiningIn } from './shading/bind-draw';
import { LightPlugin, type LightTable, takesLightPlugin } from './lights/light-plugin';
import { hasMaterial, type ShaderState, shaderStatesOf } from './lights/shader-states';
import { StandIns } from './lights/stand-ins';

const floatsPerLight = 8;

/** Even a light that is not added to the scene would put itself on each mesh's list. */
class UnlistedLight extends PointLight {
  override canAffectMesh(): boolean {
    return false;
  }
}

/** Brings particle lights to the game's materials, those that it makes later included. They are not among the scene's lights. */
export class SceneLights implements LightTable {
  /** The brightest first. */
  readonly shining: PointLight[];
  private readonly lights: PointLight[] = [];
  private readonly standIns: StandIns;
  private floats = new Float32Array(0);
  /** The start of `floats`, for each number of lights. */
  private rows: Float32Array[] = [];
  /** The shaders that were in use before the plugin came. They draw until the new ones are ready. */
  private old: ShaderState[] = [];
  private readonly extended = new WeakSet<Material>();
  private meshCount = 0;
  private lastMesh?: AbstractMesh;
  compiling = Promise.resolve();
  private hasCompiled = false;

  constructor(private readonly scene: Scene) {
    this.shining = shiningIn(scene);
    this.grow(sharedLights);
    this.standIns = new StandIns(scene, [...this.lights]);
    this.extendMeshes();
    for (const material of scene.materials) this.extend(material);
    // A material's constructor tells this, before any mesh can have a shader of it.
    const watch = Material.OnEventObservable.add((material) => this.extend(material));
    // Those of an asset container may be older, and are not among the scene's.
    scene.onBeforeRenderObservable.add(() => {
      const { meshes } = scene;
      if (meshes.length === this.meshCount && meshes[meshes.length - 1] === this.lastMesh) return;
      if (this.extendMeshes()) void this.compile();
    });
    scene.onDisposeObservable.addOnce(() => {
      watch.remove();
      for (const light of this.lights) light.dispose();
    });
    void this.compile();
  }

  get count(): number {
    return this.shining.length;
  }

  rowsOf(count: number): Float32Array {
    return (this.rows[count] ??= this.floats.subarray(0, floatsPerLight * count));
  }

  set(wanted: readonly ParticleLight[]): void {
    if (wanted.length > this.lights.length) this.grow(wanted.length);
    const { lights, shining, floats } = this;
    const origin = this.scene.floatingOriginOffset;
    let count = 0;
    for (let i = 0; i < wanted.length; i++) {
      const { position, color, intensity, range } = wanted[i];
      if (intensity <= 0) continue;
      const at = floatsPerLight * count;
      const light = (shining[count] = lights[count++]);
      light.intensity = intensity;
      light.range = range;
      light.specular.copyFrom(light.diffuse.fromArray(color));
      light.position.fromArray(position);
      floats[at] = position[0] - origin.x;
      floats[at + 1] = position[1] - origin.y;
      floats[at + 2] = position[2] - origin.z;
      floats[at + 3] = 1 / range ** 2;
      for (let part = 0; part < 3; part++) floats[at + 4 + part] = color[part] * intensity;
      floats[at + 7] = range;
    }
    for (let i = count; i < shining.length; i++) shining[i].intensity = 0;
    shining.length = count;
    this.standIns.switchOn(this.hasCompiled && count > 0);
  }

  /** Settles when the game's meshes have every shader that the lights can ask of them. */
  compile(): Promise<void> {
    return (this.compiling = this.compiling.then(async () => {
      const { scene, standIns } = this;
      const old = this.old.splice(0);
      const switchOn = (isOn: boolean): void => {
        for (const { state, effect, defines } of old) useShader(state, effect, isOn ? null : defines);
        standIns.switchOn(isOn);
      };
      const engine = scene.getEngine();
      if (scene.isDisposed) return;
      if (old.length > 0 || standIns.meshes.length > 0) await this.compileWith(switchOn);
      if (old.length > 0 && engine.snapshotRendering) (engine as WebGPUEngine).snapshotRenderingReset();
      this.hasCompiled = true;
      standIns.switchOn(this.count > 0);
    }));
  }

  private readonly lacksPlugin = (material: Material): boolean =>
    !this.extended.has(material) && takesLightPlugin(material);

  private extend(material: Material | null): void {
    if (material?.getScene() !== this.scene || !this.lacksPlugin(material)) return;
    this.extended.add(material);
    keepingShaders(material, () => new LightPlugin(material, this));
  }

  /** Says whether any had been drawn without the plugin. */
  private extendMeshes(): boolean {
    const { meshes } = this.scene;
    [this.meshCount, this.lastMesh] = [meshes.length, meshes.at(-1)];
    const lacking = meshes.filter((mesh) => hasMaterial(mesh, this.lacksPlugin));
    this.old = this.old.concat(lacking.flatMap(shaderStatesOf));
    for (const { subMeshes } of lacking) for (const part of subMeshes) this.extend(part.getMaterial());
    return this.old.length > 0;
  }

  /** On WebGL a material goes on with its old shader while the new one compiles. On WebGPU it has to be held back. */
  private async compileWith(switchOn: (isOn: boolean) => void): Promise<void> {
    const { scene, standIns } = this;
    const rehearsal = rehearsalOf(scene);
    if (rehearsal) return rehearsal.light({ switchOn });
    const start = (): boolean =>
      !scene.activeCamera || compileFor(scene, pictureOf(scene.activeCamera), meshesOfGame(scene));
    switchOn(true);
    start();
    standIns.switchOn(false);
    await untilCompiled(scene, true, start);
  }

  private grow(count: number): void {
    const { lights, scene } = this;
    while (lights.length < count) {
      const light = new UnlistedLight('kunai light', Vector3.Zero(), scene, true);
      lights.push(Object.assign(light, { intensity: 0, shadowEnabled: false, doNotSerialize: true }));
    }
    this.floats = new Float32Array(floatsPerLight * count);
    this.rows = [];
  }
}
