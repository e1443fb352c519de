import { type BudgetName, defaultBudget } from '../../../modules/authoring/check/budgets';
import type { Finding, Fix, Subject } from '../../../modules/authoring/check/finding';
import { verdictOf, type Verdict } from '../../../modules/authoring/check/findings';
import { hundredOf, type HundredVerdict } from '../../../modules/authoring/check/hundred';
import type { Measurement, Pause } from '../../../modules/authoring/check/measurement';
import type { Obstacle } from '../../../modules/authoring/check/obstacles';
import type { Path } from '../../../modules/fields/validate';
import { allSystems, type Effect, type PlacedSystem } from '../../../modules/format/effect';
import { messageOf } from '../../document/messages';
import { Store } from '../../document/store';
import { isWithin, withValue } from '../../document/paths';
import type { Editor } from '../../shell/editor';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { measureEffect } from './measure-effect';
import { pauseInSlices } from './pause-in-slices';

/** After an edit, so that a drag is checked once. */
const settleMilliseconds = 400;

function lookUp(effect: Effect, path: Path): unknown {
  return path.reduce<unknown>((parent, part) => (parent as Record<string, unknown> | undefined)?.[part], effect);
}

/** Checks the document while its panel is open, and again after each edit or change to one of its files. */
export class ShipCheck extends Store {
  budget: BudgetName = defaultBudget;
  /** From 0 to 1, while a check runs or is about to. */
  progress: number | undefined;
  problem: string | undefined;
  private result?: {
    readonly effect: Effect;
    readonly variant?: string;
    readonly filesVersion: number;
    readonly measurement: Measurement;
    readonly hundred: HundredVerdict;
    verdict: Verdict;
  };
  private run?: AbortController;
  private isOpen = false;
  private seen: { effect: Effect; generation: number };

  constructor(private readonly editor: Editor) {
    super();
    this.seen = { effect: this.effect, generation: editor.document.generation };
    editor.document.subscribe(() => this.documentChanged());
    editor.preview.standIn.subscribe(() => this.documentChanged());
    editor.assetFiles.subscribe(() => this.checkAgain());
  }

  get measurement(): Measurement | undefined {
    return this.result?.measurement;
  }

  get hundred(): HundredVerdict | undefined {
    return this.result?.hundred;
  }

  get notes(): readonly string[] {
    const { verdict, variant } = this.result ?? {};
    return [...(variant ? [`Checked as the variant ${variant}.`] : []), ...(verdict?.notes ?? [])];
  }

  /** The figures are of the effect as it was before an edit, or of files that have changed since. */
  get isStale(): boolean {
    return this.result?.effect !== this.effect || this.result.filesVersion !== this.editor.assetFiles.version;
  }

  get findings(): Finding[] {
    return this.result?.verdict.findings.filter((finding) => this.stillHolds(finding)).map(this.withOwnFix) ?? [];
  }

  get obstacles(): Obstacle[] {
    return this.result?.hundred.obstacles.filter((obstacle) => this.stillHolds(obstacle)).map(this.withOwnFix) ?? [];
  }

  setOpen(isOpen: boolean): void {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    if (!isOpen) this.cancel();
    else if (this.isStale) void this.start();
  }

  setBudget(budget: BudgetName): void {
    this.budget = budget;
    if (this.result) this.result.verdict = verdictOf(this.result.effect, this.result.measurement, budget);
    this.changed();
  }

  async start(delay = 0): Promise<void> {
    this.run?.abort();
    const { signal } = (this.run = new AbortController());
    const { effect } = this;
    const { assetFiles, document, preview } = this.editor;
    const { nestingProblems } = document;
    const variant = preview.standIn.variant?.name;
    const filesVersion = assetFiles.version;
    [this.progress, this.problem] = [0, undefined];
    this.changed();
    try {
      await new Promise((resume) => setTimeout(resume, delay));
      signal.throwIfAborted();
      if (nestingProblems.length > 0) throw new Error(nestingProblems[0].message);
      const measurement = await withSpareEngine(undefined, (engine) =>
        measureEffect(engine, effect, assetFiles.read, this.pauseFor(signal)),
      );
      signal.throwIfAborted();
      const verdict = verdictOf(effect, measurement, this.budget);
      this.result = { effect, variant, filesVersion, measurement, verdict, hundred: hundredOf(effect, measurement) };
    } catch (error) {
      if (signal.aborted) return;
      this.result = undefined;
      this.problem = `The effect cannot be checked: ${messageOf(error)}`;
    }
    this.cancel();
  }

  cancel(): void {
    this.run?.abort();
    this.progress = undefined;
    this.changed();
  }

  /** One step of undo. */
  apply({ label, path, value }: Fix): void {
    const { document, messages } = this.editor;
    messages.attempt(label, () => document.commit({ effect: withValue(document.effect, path, value) }));
  }

  /** For a system or a mesh that a nested effect brings, it selects that effect. */
  select({ path, name }: Subject): void {
    const { document } = this.editor;
    const holds = (placed: PlacedSystem): boolean =>
      path[0] === 'meshes' ? name.startsWith(`${placed.system.name}/`) : isWithin(path, placed.path);
    const own = lookUp(document.effect, path) ? path : allSystems(document.effect).findLast(holds)?.path;
    if (own) document.select(own);
  }

  /** A nested effect's field is changed in its own file. */
  private readonly withOwnFix = <Item extends Finding | Obstacle>(item: Item): Item =>
    item.fix && lookUp(this.editor.document.effect, item.fix.path) === undefined ? { ...item, fix: undefined } : item;

  /** With the variant on show. */
  private get effect(): Effect {
    return this.editor.preview.standIn.effect;
  }

  /** An edit overtakes it if its system has gone or moved, or its fix's field has changed. */
  private stillHolds({ subjects, fix }: Finding | Obstacle): boolean {
    const isAsMeasured = (path: Path): boolean => lookUp(this.effect, path) === lookUp(this.result!.effect, path);
    return subjects.every(({ path }) => isAsMeasured([...path, 'name'])) && (!fix || isAsMeasured(fix.path));
  }

  private pauseFor(signal: AbortSignal): Pause {
    return pauseInSlices(signal, (done) => {
      this.progress = done;
      this.changed();
    });
  }

  private documentChanged(): void {
    const { effect } = this;
    const { generation } = this.editor.document;
    if (effect === this.seen.effect) return;
    if (generation !== this.seen.generation) this.result = undefined;
    this.seen = { effect, generation };
    this.checkAgain();
  }

  private checkAgain(): void {
    if (this.isOpen && this.isStale) void this.start(settleMilliseconds);
    else this.cancel();
  }
}
