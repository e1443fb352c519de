import type { Vector3 } from '../../fields/values';
import { hashText, uniformOnHost } from '../../../shaders/language/hash';
import type { Effect, EffectMesh } from '../../format/effect';
import type { Assets, Model } from '../../assets/assets';
import { Pose } from '../../base/pose';
import { type Body, modelBody } from './body';
import { edgePoints } from './edge-points';
import type { Wound } from './fit';
import { compileFormulas } from './front';
import { grainOf, probeCount } from './grain';
import { Mask } from './mask';
import { Patch } from './patch';
import { blendAll, blendAt, distance, type SurfacePoint, type Triangles, vectorOf } from './points';
import { castRay, type Found, nearestPoint } from './surface-search';
import { MeshMoment } from './mesh-moment';

/** A mesh whose body is there. */
export interface Member {
  readonly mesh: EffectMesh;
  readonly patch: Patch;
  readonly mask: Mask;
}

export interface MeshPick extends Found {
  readonly name: string;
}

const atOrigin = new Pose();

function authoredHit({ dissolve: { hitTriangle, hitWeights } }: EffectMesh, { rest }: Model): SurfacePoint {
  const sum = hitWeights[0] + hitWeights[1] + hitWeights[2];
  return {
    triangle: Math.min(hitTriangle, rest.indices.length / 3 - 1),
    weights: vectorOf((corner) => (sum > 0 ? hitWeights[corner] / sum : 1 / 3)),
  };
}

function nearestOn(surfaces: readonly Triangles[], point: Vector3): Vector3 {
  const places = surfaces.map((surface) => blendAt(surface.positions, surface.indices, nearestPoint(surface, point)));
  return places.toSorted((a, b) => distance(a, point) - distance(b, point))[0];
}

/** An effect's meshes without their drawing: their poses, their masks and the points of their edges. */
export class MeshSimulation {
  /** By name. */
  members: ReadonlyMap<string, Member> = new Map();
  private effect?: Effect;
  private models: (Model | undefined)[] = [];
  private readonly gameBodies = new Map<string, Body>();
  /** By the name of the mask's owner. */
  private readonly gameWounds = new Map<string, Wound>();
  private readonly edges = new Map<string, { seconds: number; pose: Pose; words?: Int32Array }>();

  private readonly moment: MeshMoment;

  constructor(
    private readonly assets: Assets,
    timeline?: MeshMoment['timeline'],
  ) {
    this.moment = new MeshMoment(timeline);
    compileFormulas();
  }

  /** A game's bodies stand where the game puts them, whatever the effect's pose. */
  get followsEffectPose(): boolean {
    for (const { patch } of this.members.values()) if (!patch.body.countMoves) return true;
    return false;
  }

  /** Costs nothing unless the meshes or their files have changed. */
  configure(effect: Effect): void {
    const models = effect.meshes.map(({ model }) => this.assets.model(model));
    const isSame = effect.meshes === this.effect?.meshes && models.every((model, i) => model === this.models[i]);
    this.effect = effect;
    this.moment.seconds = effect.step;
    this.models = models;
    if (!isSame) this.rebuild();
  }

  /** Puts a game's body in the place of a mesh's own model, or with none, takes it out again. */
  setBody(name: string, body: Body | undefined): void {
    if (body) this.gameBodies.set(name, body);
    else this.gameBodies.delete(name);
    this.gameWounds.delete(this.ownerOf(name));
    this.rebuild();
  }

  /** Centres a mesh's sphere on the place of its surface that is nearest to a point in the world. */
  hit(name: string, point: Vector3, seconds: number, effectPose: Pose): void {
    const member = this.members.get(name);
    if (!member) return;
    const { mask } = member;
    mask.pose(seconds, effectPose);
    const wound = mask.woundAt((surfaces) => nearestOn(surfaces, point));
    this.gameWounds.set(this.ownerOf(name), wound);
    mask.inflict(wound);
    this.edges.clear();
  }

  /** The first surface that a ray meets, dissolved or not. */
  pick(origin: Vector3, direction: Vector3, seconds: number, effectPose: Pose): MeshPick | undefined {
    const picks = [...this.members].flatMap(([name, { mask, patch }]) => {
      mask.pose(seconds, effectPose);
      const found = castRay(patch.posed, origin, direction);
      return found ? { ...found, name } : [];
    });
    return picks.toSorted((a, b) => a.distance - b.distance)[0];
  }

  /** Some points of every posed surface, in the world: what a camera has to take in. */
  outline(seconds: number, effectPose: Pose): Vector3[] {
    return [...this.members.values()].flatMap(({ mask, patch: { posed, grain } }) => {
      mask.pose(seconds, effectPose);
      const blended = blendAll(posed.positions, posed.indices, grain.probes, new Float64Array(3 * probeCount));
      return Array.from({ length: probeCount / 8 }, (_, i) => vectorOf((axis) => blended[24 * i + axis]));
    });
  }

  /** A Shape's table, or `undefined` while there is no edge. No name means the first mesh. */
  edgeOf(meshName: string, seconds: number, effectPose: Pose): Int32Array | undefined {
    const name = meshName || (this.effect?.meshes[0]?.name ?? '');
    const member = this.members.get(name);
    this.moment.isDrawn = false;
    const amount = member?.mask.amountAt(seconds) ?? 0;
    this.moment.isDrawn = true;
    if (!member || amount === 0 || amount === 1) return undefined;
    const known = this.edges.get(name);
    if (known?.seconds === seconds && known.pose.equals(effectPose)) return known.words;
    const seed = hashText(`${name} ${Math.round(seconds / this.effect!.step)}`, this.effect!.seed);
    const words = edgePoints(member.patch, member.mask.poseCut(seconds, effectPose), amount, seed);
    this.edges.set(name, { seconds, pose: new Pose().copy(effectPose), words });
    return words;
  }

  private ownerOf(name: string): string {
    return this.effect?.meshes.find((mesh) => mesh.name === name)?.dissolve.mask || name;
  }

  private rebuild(): void {
    const { meshes, seed } = this.effect!;
    const members = new Map<string, Member>();
    for (const owner of meshes.filter(({ dissolve }) => dissolve.mask === '')) {
      const group = [
        owner,
        ...meshes.filter(({ name, dissolve }) => name !== owner.name && dissolve.mask === owner.name),
      ];
      const present = group.flatMap((mesh) => this.patchOf(mesh) ?? []);
      if (present.length === 0) continue;
      const patches = present.map(({ patch }) => patch);
      const mask = new Mask(owner.dissolve, patches, uniformOnHost(hashText(owner.name, seed)), this.moment);
      mask.inflict(this.woundOf(owner, mask));
      for (const { mesh, patch } of present) members.set(mesh.name, { mesh, patch, mask });
    }
    this.members = members;
    this.edges.clear();
  }

  private patchOf(mesh: EffectMesh): Omit<Member, 'mask'> | undefined {
    const model = this.assets.model(mesh.model);
    const body = this.gameBodies.get(mesh.name) ?? (model && modelBody(model, mesh));
    if (!body) return undefined;
    const { noiseScale, noiseTexture } = mesh.dissolve;
    const grain = grainOf(body.rest, noiseScale, this.assets.pixels(noiseTexture));
    return { mesh, patch: new Patch(body, grain, mesh.dissolve) };
  }

  private woundOf(owner: EffectMesh, mask: Mask): Wound | undefined {
    const struck = this.gameWounds.get(owner.name);
    const fits = struck?.surfaces.map(({ indices }, i) => indices === mask.patches[i]?.posed.indices);
    if (fits?.length === mask.patches.length && fits.every(Boolean)) return struck;
    const model = this.assets.model(owner.model);
    if (!model || owner.dissolve.shape !== 'sphere' || owner.dissolve.centerMode !== 'hit') return undefined;
    const hit = authoredHit(owner, model);
    if (!mask.patches[0].body.countMoves) {
      mask.pose(owner.dissolve.hitTime, atOrigin);
      return mask.woundAt(([{ positions, indices }]) => blendAt(positions, indices, hit));
    }
    // A game's model has other triangles, so it is hit at the place that is nearest to the authored one.
    const onModel = blendAt(model.rest.positions, model.rest.indices, hit);
    mask.pose(0, atOrigin);
    const near = mask.patches[0].toWorldPoint(onModel);
    const wound = mask.woundAt(([surface]) => nearestOn([surface], near));
    this.gameWounds.set(owner.name, wound);
    return wound;
  }
}
