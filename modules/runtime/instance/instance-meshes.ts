import { schemaOf } from '../../fields/schema';
import { validate } from '../../fields/validate';
import { type Dissolve, dissolveFields } from '../../stack/mesh-dissolve';
import type { MeshPick } from '../../simulation/dissolve/mesh-simulation';
import { meshSeconds } from '../../simulation/dissolve/seconds';
import type { Vector3 } from '../../fields/values';
import { checkEffect } from '../../format/check-effect';
import type { EffectMesh } from '../../format/effect';
import { EffectError } from '../../base/effect-error';
import type { EffectSimulation } from '../../simulation/effect-simulation';
import { Pose } from '../../base/pose';
import type { EffectAssets } from '../../simulation/asset-library';
import type { Adapter, MeshViews, Root } from '../adapter';
import type { MeshHandle } from '../api';
import type { Layering } from '../layering';
import { findNamed } from './find-named';
import { liveFields } from './live-fields';

const pointSchema = schemaOf(dissolveFields.center);

/** Joins an instance to its meshes' simulation and views, which exist only if the effect has meshes. */
export class InstanceMeshes {
  private readonly pose = new Pose();
  private views?: MeshViews;
  private isDisposed = false;

  constructor(
    private readonly simulation: EffectSimulation,
    private readonly root: Root,
    private readonly adapter: Adapter,
    private readonly assets: EffectAssets | undefined,
    private readonly layering: Layering,
  ) {}

  get ready(): boolean {
    return this.views?.ready ?? true;
  }

  handleOf(name: string): MeshHandle {
    const { simulation } = this;
    const settings = (): EffectMesh => findNamed(simulation.effect, 'mesh', simulation.effect.meshes, name);
    const parts = (): unknown[] => (this.update(), this.views?.meshesOf(name) ?? []);
    const handle: MeshHandle = {
      name,
      dissolve: liveFields(
        dissolveFields,
        'dissolve',
        (field) => settings().dissolve[field as keyof Dissolve],
        (field, value) => this.change(name, { [field]: value }),
      ) as MeshHandle['dissolve'],
      get parts() {
        return parts();
      },
      applyTo: (nodes) => (this.apply(name, [nodes].flat()), handle),
      release: () => this.apply(name, undefined),
      hit: (point) => (this.hit(name, validate(pointSchema, point, ['hit'])), handle),
    };
    return handle;
  }

  /** The first surface that a ray in the world meets, dissolved or not, and the time of its pose. */
  pick(origin: Vector3, direction: Vector3): (MeshPick & { seconds: number }) | undefined {
    const seconds = meshSeconds(this.simulation.frame.state);
    const found = this.simulation.meshes.simulation?.pick(origin, direction, seconds, this.locate());
    return found && { ...found, seconds };
  }

  /** Points all over the meshes, in the world. */
  outline(): Vector3[] {
    return this.simulation.meshes.simulation?.outline(meshSeconds(this.simulation.frame.state), this.locate()) ?? [];
  }

  update(): void {
    if (!this.views && (this.isDisposed || this.simulation.effect.meshes.length === 0)) return;
    const pose = this.simulation.meshes.simulation?.followsEffectPose ? this.locate() : this.pose;
    this.currentViews()?.update(meshSeconds(this.simulation.frame.state), pose, this.layering);
  }

  hide(): void {
    this.views?.hide();
  }

  dispose(): void {
    this.views?.dispose();
    this.views = undefined;
    this.isDisposed = true;
  }

  private change(name: string, values: Partial<Dissolve>): void {
    if (this.isDisposed) return;
    const { effect } = this.simulation;
    const meshes = effect.meshes.map((mesh) =>
      mesh.name === name ? { ...mesh, dissolve: { ...mesh.dissolve, ...values } } : mesh,
    );
    checkEffect({ ...effect, meshes });
    this.simulation.update({ ...effect, meshes });
  }

  private apply(name: string, nodes: readonly unknown[] | undefined): void {
    try {
      this.currentViews()?.apply(name, nodes);
    } catch (cause) {
      throw new EffectError(`The dissolve "${name}" cannot be applied: ${(cause as Error).message}.`, { cause });
    }
    this.update();
  }

  private hit(name: string, point: Vector3): void {
    if (this.isDisposed) return;
    this.simulation.meshes.simulation?.hit(name, point, meshSeconds(this.simulation.frame.state), this.locate());
  }

  /** In the scene's space. */
  private locate(): Pose {
    this.adapter.locate(this.root.node, this.pose);
    if (this.adapter.isRightHanded) this.pose.mirror().flipZ();
    return this.pose.scaleBy(this.simulation.adjuster.values.scale);
  }

  private currentViews(): MeshViews | undefined {
    const meshes = this.isDisposed ? undefined : this.simulation.meshes.simulation;
    if (!meshes) return undefined;
    this.root.setMeshScale(this.simulation.adjuster.values.scale);
    return (this.views ??= this.root.createMeshViews(meshes, this.assets!));
  }
}
