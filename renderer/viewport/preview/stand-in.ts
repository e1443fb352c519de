/** Stands in for the game: it picks a variant, moves points and changes values as the effect plays. None of it is saved. */
import { choice, defaultsOf, number, type Values } from '../../../modules/fields/fields';
import type { Parameter, ParameterType, ParameterValue, Variant } from '../../../modules/fields/parameters';
import type { Vector3 } from '../../../modules/fields/values';
import type { Effect } from '../../../modules/format/effect';
import { withValues } from '../../../modules/format/parameters';
import { stepsIn } from '../../../modules/simulation/clock';
import type { EffectDocument } from '../../document/effect-document';
import { Store } from '../../document/store';
import { clamp } from '../../ui/numbers';
import { pathPose } from './preview-path';

const moving = { path: ['circle', 'line'] };

export const motionFields = {
  path: choice(['none', 'circle', 'line'], {
    label: 'Motion',
    help: 'Moves the point about its place, as a running player would. It is not saved.',
  }),
  speed: number(4, { unit: 'm/s', min: 0, max: 1000, when: moving, help: 'Along its way.' }),
  reach: number(2, { unit: 'm', min: 0.01, max: 1000, when: moving, help: 'How far it goes from its place.' }),
};

export type Motion = Values<typeof motionFields>;

const still = defaultsOf(motionFields);

interface Change {
  readonly name: string;
  readonly type: ParameterType;
  readonly step: number;
  readonly value: ParameterValue;
}

export class StandIn extends Store {
  /** Edits of values then go on the timeline, and not into the file. */
  isRecording = false;
  /** Counts what alters the past, after which the preview has to be replayed. */
  version = 0;
  private variantIndex = -1;
  /** Each parameter's are in order of time. */
  private changes: readonly Change[] = [];
  private readonly motions = new Map<string, Motion>();
  private varied: { given: Effect; variant: Variant; effect: Effect } | undefined;

  constructor(private readonly document: EffectDocument) {
    super();
  }

  /** The one on show. It goes by its place in the list, so it outlasts a new name. */
  get variant(): Variant | undefined {
    return this.document.effect.variants[this.variantIndex];
  }

  /** The document's, with the variant's values as its defaults. The same object until either changes. */
  get effect(): Effect {
    const [given, variant] = [this.document.expanded, this.variant];
    if (!variant) return given;
    if (this.varied?.given !== given || this.varied.variant !== variant)
      this.varied = { given, variant, effect: withValues(given, { variant: variant.name }) };
    return this.varied.effect;
  }

  get hasChanges(): boolean {
    return this.document.effect.parameters.some((parameter) => this.changesOf(parameter).length > 0);
  }

  /** With −1, the defaults. */
  showVariant(index: number): void {
    this.variantIndex = index;
    this.changed();
  }

  setRecording(isRecording: boolean): void {
    this.isRecording = isRecording;
    this.changed();
  }

  /** The times of a parameter's changes, in seconds. */
  timesOf(parameter: Parameter): number[] {
    return this.changesOf(parameter).map(({ step }) => step * this.document.effect.step);
  }

  /** It replaces what was recorded for the parameter from then on. */
  record({ name, type }: Parameter, value: ParameterValue, seconds: number): void {
    const step = stepsIn(seconds, this.document.effect.step);
    const kept = this.changes.filter((change) => change.name !== name || change.step < step);
    this.changes = [...kept, { name, type, step, value }];
    this.changed();
  }

  clearChanges(): void {
    this.changes = [];
    this.alterPast();
  }

  motionOf({ name, type }: Parameter): Motion {
    return (type === 'point' && this.motions.get(name)) || still;
  }

  private isMoving(parameter: Parameter): boolean {
    return this.motionOf(parameter).path !== 'none';
  }

  setMotion({ name }: Parameter, motion: Motion): void {
    this.motions.set(name, motion);
    this.alterPast();
  }

  /** The old name keeps its own, for an undo. */
  followRename(from: string, to: string): void {
    const own = this.changes.filter(({ name }) => name === from).map((change) => ({ ...change, name: to }));
    this.changes = [...this.changes.filter(({ name }) => name !== to), ...own];
    this.motions.set(to, this.motions.get(from) ?? still);
    this.alterPast();
  }

  /** Whether it moves or changes it. */
  drives(parameter: Parameter): boolean {
    return this.isMoving(parameter) || this.changesOf(parameter).length > 0;
  }

  /** The latest change up to a time. Points are in the effect's space. */
  changedAt(parameter: Parameter, seconds: number): ParameterValue | undefined {
    const now = stepsIn(seconds, this.document.effect.step);
    const value = this.changesOf(parameter).findLast(({ step }) => step <= now)?.value;
    return parameter.type === 'number' && typeof value === 'number'
      ? clamp(value, parameter.min, parameter.max)
      : value;
  }

  /** With the motion up to `movedFor`. `parameter` has the variant's value as its default. */
  playedAt(parameter: Parameter, seconds: number, movedFor = seconds): ParameterValue | undefined {
    const value = this.changedAt(parameter, seconds);
    if (!this.isMoving(parameter)) return value;
    const { position } = pathPose({ ...this.motionOf(parameter), height: 0 }, movedFor);
    const [x, y, z] = ((value ?? parameter.default) as Vector3).map((part, axis) => part + position[axis]);
    return [x, y, z];
  }

  /** For another effect. */
  reset(): void {
    this.isRecording = false;
    this.variantIndex = -1;
    this.motions.clear();
    this.clearChanges();
  }

  private changesOf({ name, type }: Parameter): Change[] {
    return this.changes.filter((change) => change.name === name && change.type === type);
  }

  private alterPast(): void {
    this.version++;
    this.changed();
  }
}
