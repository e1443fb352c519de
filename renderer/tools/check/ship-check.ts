import { type BudgetName, defaultBudget } from '../../../modules/authoring/check/budgets';
import type { Finding, Fix, Subject } from '../../../modules/authoring/check/finding';
import { judge, type Verdict } from '../../../modules/authoring/check/judge';
import type { Measurement, Pause } from '../../../modules/authoring/check/measurement';
import type { Path } from '../../../modules/fields/validate';
import type { Effect } from '../../../modules/format/effect';
import { messageOf } from '../../document/messages';
import { Model } from '../../document/model';
import { withValue } from '../../document/paths';
import type { Editor } from '../../shell/editor';
import { withSpareEngine } from '../../viewport/stage/spare-engine';
import { measureEffect } from './measure-effect';

/** After an edit, so that a drag is checked once. */
const settleMilliseconds = 400;
const sliceMilliseconds = 12;

function lookUp(effect: Effect, path: Path): unknown {
  return path.reduce<unknown>((parent, part) => (parent as Record<string, unknown> | undefined)?.[part], effect);
}

/** Checks the document while its panel is open, and again after each edit. */
export class ShipCheck extends Model {
  budget: BudgetName = defaultBudget;
  /** From 0 to 1, while a check runs or is about to. */
  progress: number | undefined;
  problem: string | undefined;
  private result?: { readonly effect: Effect; readonly measurement: Measurement; verdict: Verdict };
  private run?: AbortController;
  private isOpen = false;
  private seen: { effect: Effect; generation: number };

  constructor(private readonly editor: Editor) {
    super();
    const { effect, generation } = editor.document;
    this.seen = { effect, generation };
    editor.document.subscribe(() => this.documentChanged());
  }

  get measurement(): Measurement | undefined {
    return this.result?.measurement;
  }

  get notes(): readonly string[] {
    return this.result?.verdict.notes ?? [];
  }

  /** The figures are of the effect as it was before an edit. */
  get isStale(): boolean {
    return this.result?.effect !== this.editor.document.effect;
  }

  /** Without those that an edit has overtaken: whose system has gone or moved, or whose fix's field has changed. */
  get findings(): Finding[] {
    const { result } = this;
    if (!result) return [];
    const isAsMeasured = (path: Path): boolean =>
      lookUp(this.editor.document.effect, path) === lookUp(result.effect, path);
    return result.verdict.findings.filter(
      ({ subjects, fix }) =>
        subjects.every(({ path }) => isAsMeasured([...path, 'name'])) && (!fix || isAsMeasured(fix.path)),
    );
  }

  setOpen(isOpen: boolean): void {
    if (isOpen === this.isOpen) return;
    this.isOpen = isOpen;
    if (!isOpen) this.cancel();
    else if (this.isStale) void this.start();
  }

  setBudget(budget: BudgetName): void {
    this.budget = budget;
    if (this.result) this.result.verdict = judge(this.result.effect, this.result.measurement, budget);
    this.changed();
  }

  async start(delay = 0): Promise<void> {
    this.run?.abort();
    const { signal } = (this.run = new AbortController());
    const { document, host } = this.editor;
    const { effect } = document;
    [this.progress, this.problem] = [0, undefined];
    this.changed();
    try {
      await new Promise((resume) => setTimeout(resume, delay));
      signal.throwIfAborted();
      const measurement = await withSpareEngine(undefined, (engine) =>
        measureEffect(engine, effect, (path) => host.readAsset(path), this.pauseFor(signal)),
      );
      signal.throwIfAborted();
      this.result = { effect, measurement, verdict: judge(effect, measurement, this.budget) };
    } catch (error) {
      if (signal.aborted) return;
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

  select({ path }: Subject): void {
    this.editor.document.select(path);
  }

  private pauseFor(signal: AbortSignal): Pause {
    let resumedAt = performance.now();
    return async (done) => {
      signal.throwIfAborted();
      if (performance.now() - resumedAt < sliceMilliseconds) return;
      this.progress = done;
      this.changed();
      await new Promise((resume) => setTimeout(resume));
      resumedAt = performance.now();
    };
  }

  private documentChanged(): void {
    const { effect, generation } = this.editor.document;
    if (effect === this.seen.effect) return;
    if (generation !== this.seen.generation) this.result = undefined;
    this.seen = { effect, generation };
    if (this.isOpen && this.isStale) void this.start(settleMilliseconds);
    else this.cancel();
  }
}
