import { dequal } from 'dequal';
import { type BackendPick, pickBackends, settleBackends } from '../../../modules/compiler/forecast/backends';
import { isRealGpu } from '../../../modules/compiler/forecast/backend-choice';
import type { Assets } from '../../../modules/assets/assets';
import type { Vector3 } from '../../../modules/fields/values';
import { allSystems, type Effect } from '../../../modules/format/effect';
import type { EffectDocument } from '../../document/effect-document';
import { withLoad } from '../../tools/compare/load';
import { spiralPlaces } from './copies';
import type { FrameLoop } from './frame-loop';
import type { Seed } from './seed';
import type { StandIn } from './stand-in';
import { widthOf } from './survey';
import type { Transport } from './transport';

/** The document's effect as the preview plays it: with its variant and seed, under its load, so many times over and at its level of detail. */
export class PlayedEffect {
  /** Of the effect's `detailLevels`. With none, it plays in full. */
  detailLevel: number | undefined;
  /** On each side. */
  instanceCount = 1;
  private places: readonly Vector3[] = [];
  private loadFactor = 1;
  /** What `auto` stands for. A drag keeps it, so that the preview does not start again at each crossing. */
  private picks: readonly BackendPick[];
  private shown: { inputs: unknown[]; effect: Effect } | undefined;

  constructor(
    private readonly document: EffectDocument,
    private readonly loop: FrameLoop,
    private readonly transport: Transport,
    private readonly seed: Seed,
    private readonly standIn: StandIn,
  ) {
    this.picks = pickBackends(document.expanded);
  }

  /** The same object until the document, the variant, the seed, the load or a back end changes. */
  get effect(): Effect {
    const { effect } = this.standIn;
    const hasGpu = isRealGpu(this.loop.scene?.device);
    const inputs = [effect, this.seed.value, this.loadFactor, this.picks, hasGpu];
    if (!this.shown?.inputs.every((input, i) => input === inputs[i])) {
      // A view may hear of a change to the document, and ask, before `documentChanged` has picked again.
      const picks = this.picks.length === allSystems(effect).length ? this.picks : pickBackends(effect);
      const settled = settleBackends(this.seed.applyTo(effect), hasGpu, picks);
      this.shown = { inputs, effect: withLoad(settled, this.loadFactor) };
    }
    return this.shown.effect;
  }

  /** The distance that the effect is played as if it stood at, wherever the camera is. */
  get detailDistance(): number | undefined {
    return this.document.effect.detailLevels[this.detailLevel ?? -1]?.distance;
  }

  showDetailLevel(level: number | undefined): void {
    this.detailLevel = level;
    this.loop.request();
  }

  /** Multiplies the number of particles. It starts over, since the living ones have the old size. */
  setLoad(factor: number): void {
    if (factor === this.loadFactor) return;
    this.loadFactor = factor;
    this.startOver();
  }

  setInstanceCount(count: number): void {
    this.instanceCount = count;
    this.startOver();
  }

  /** Of all but the middle instance, far enough apart to be told from each other. The same list until the count changes. */
  async placesOfCopies(assets: Assets): Promise<readonly Vector3[]> {
    const count = this.instanceCount;
    if (count !== this.places.length + 1)
      this.places = spiralPlaces(count, count > 1 ? await widthOf(this.document.expanded, assets) : 0).slice(1);
    return this.places;
  }

  documentChanged(isLoad: boolean): void {
    this.seed.documentChanged(isLoad);
    if (isLoad || this.detailDistance === undefined) this.detailLevel = undefined;
    if (isLoad) this.loadFactor = 1;
    if (isLoad) this.standIn.reset();
    this.pickAgain();
  }

  private startOver(): void {
    this.loop.request({ restart: true, seek: this.transport.playing ? 0 : this.transport.time });
  }

  private pickAgain(): void {
    const picks = pickBackends(this.document.expanded);
    const [before, now] = [this.picks, picks].map((each) => each.map(({ backend }) => backend));
    if (before.length === now.length && (this.document.isInGesture || dequal(before, now))) return;
    this.picks = picks;
    this.loop.request();
  }
}
