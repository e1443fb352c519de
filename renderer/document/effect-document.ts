import { dequal } from 'dequal';
import { memoized } from '../../modules/base/memoized';
import type { NestingProblem } from '../../modules/compiler/nesting/expand';
import { meshFields } from '../../modules/stack/mesh-dissolve';
import type { Field } from '../../modules/fields/fields';
import { schemaOf } from '../../modules/fields/schema';
import { type Path, validate } from '../../modules/fields/validate';
import { checkEffect } from '../../modules/format/check-effect';
import { allSystems, type Effect, type PlacedSystem, systemFields } from '../../modules/format/effect';
import { mapReferences, referencedFiles } from '../../modules/format/references';
import { withValueAndTiles } from './flipbook-tiles';
import { renameMesh } from './mesh-edits';
import { NestingState } from './nesting-state';
import { Store } from './store';
import { isWithin, valueAt } from './paths';
import type { Revision } from './revision';
import { renameSystem } from './system-links';
import { linkExpressions } from '../../modules/format/expressions';

/**
 * The open effect and its history. Files are held by absolute path, so no revision depends on where the effect is
 * saved. An edit that a file could not hold throws a `FieldError` and changes nothing.
 */
export class EffectDocument extends Store {
  /** Absolute; `undefined` until the first save. */
  path: string | undefined;
  /** Counts the effects loaded, so that a view can tell another effect from an edit. */
  generation = 0;
  nesting = new NestingState();

  private present!: Revision;
  private saved!: Effect;
  private past: Revision[] = [];
  private future: Revision[] = [];
  /** The history as it was when the gesture in progress began. */
  private gesture: { start: Revision; depth: number; future: Revision[] } | undefined;

  constructor(effect: Effect, path?: string) {
    super();
    this.load(effect, path);
  }

  get effect(): Effect {
    return this.present.effect;
  }

  /** As it plays. Each system of `effect` has the same path in it, and those of a nested effect are its children. */
  get expanded(): Effect {
    return this.nesting.expand(this.effect, this.path).effect;
  }

  get nestingProblems(): readonly NestingProblem[] {
    return this.nesting.expand(this.effect, this.path).problems;
  }

  /** It is no edit, though `expanded` changes. */
  useNested(nesting: NestingState): void {
    this.nesting = nesting;
    this.changed();
  }

  get selected(): PlacedSystem | undefined {
    return allSystems(this.effect).find(({ path }) => dequal(path, this.present.selection));
  }

  /** Of every selected system, `selected` first. */
  get selectedPaths(): Path[] {
    const { selected } = this;
    if (!selected) return [];
    // A reload may have taken some away.
    const existing = new Set(allSystems(this.effect).map(({ path }) => path.join()));
    return [selected.path, ...(this.present.alsoSelected ?? []).filter((path) => existing.has(path.join()))];
  }

  /** Its index. */
  get selectedMesh(): number | undefined {
    const [list, index] = this.present.selection ?? [];
    return list === 'meshes' ? Number(index) : undefined;
  }

  get unsaved(): boolean {
    return !dequal(this.effect, this.saved);
  }

  get isInGesture(): boolean {
    return this.gesture !== undefined;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  load(effect: Effect, path?: string): void {
    this.present = { effect, selection: effect.meshes.length > 0 ? ['meshes', 0] : allSystems(effect).at(0)?.path };
    this.past = [];
    this.future = [];
    this.gesture = undefined;
    this.generation++;
    this.markSaved(effect, path);
  }

  /** Carries on from where another document stands, with its history. To a view it is like a load. */
  takeOver(other: EffectDocument): void {
    [this.past, this.present, this.future] = [[...other.past], other.present, [...other.future]];
    this.gesture = undefined;
    this.generation++;
    this.markSaved(other.saved, other.path);
  }

  /** `effect` is the one that was written, which later edits may have overtaken. */
  markSaved(effect: Effect, path: string | undefined): void {
    this.saved = effect;
    this.path = path;
    this.changed();
  }

  select(selection: Path, alsoSelected?: readonly Path[]): void {
    this.present = { effect: this.effect, selection, alsoSelected };
    this.changed();
  }

  setField(path: Path, field: Field, value: unknown): void {
    const valid = validate(schemaOf(field), value, path);
    if (field === meshFields.name)
      return this.commit({ effect: renameMesh(this.effect, Number(path[1]), valid as string) });
    const effect =
      field === systemFields.name
        ? renameSystem(this.effect, path.slice(0, -1), valid as string)
        : withValueAndTiles(this.effect, path, valid);
    this.commit({ effect });
  }

  /** For a place in the selected system, the same place in each of the other selected ones. */
  peersOf(path: Path): Path[] {
    if (!this.present.alsoSelected?.length) return [];
    const [own, ...others] = this.selectedPaths;
    return own && isWithin(path, own) ? others.map((other) => [...other, ...path.slice(own.length)]) : [];
  }

  /** Changes the value at `path` and at its peers, as one step. `change` has to give valid values. */
  changeSelected<Value>(path: Path, change: (old: Value) => Value): void {
    const changeAt = (effect: Effect, at: Path): Effect => withValueAndTiles(effect, at, change(valueAt(effect, at)));
    this.commit({ effect: [path, ...this.peersOf(path)].reduce(changeAt, this.effect) });
  }

  /** `setField` in every selected system. With `part`, only that axis of a vector or end of a range is set. */
  setSelectedField(path: Path, field: Field, value: unknown, part?: number): void {
    if (this.peersOf(path).length === 0) return this.setField(path, field, value);
    this.changeSelected(path, (old: number[]) =>
      validate<number[]>(schemaOf(field), part === undefined ? value : old.with(part, (value as number[])[part]), path),
    );
  }

  /** With no `selection`, it stays as it is. */
  commit(revision: Partial<Revision> & Pick<Revision, 'effect'>): void {
    const { effect } = revision;
    const { selection, alsoSelected } = revision.selection ? revision : this.present;
    if (dequal(effect, this.effect)) return;
    checkEffect(effect);
    const { start, depth, future } = this.gesture ?? this.history();
    // A drag that comes back to where it began leaves no step behind.
    const isBack = dequal(effect, start.effect);
    this.past.length = depth;
    if (!isBack) this.past.push(start);
    this.future = isBack ? future : [];
    this.present = { effect: linkExpressions(effect), selection, alsoSelected };
    this.changed();
  }

  /** Points every revision at the files' new places. It is no edit, so undo and redo go on as before. */
  followFiles(moved: Readonly<Record<string, string>>): void {
    const mend = memoized((effect: Effect) => mapReferences(effect, (file) => moved[file] ?? file));
    const follow = (revision: Revision): Revision => ({ ...revision, effect: mend(revision.effect) });
    const { gesture } = this;
    [this.past, this.present, this.future] = [this.past.map(follow), follow(this.present), this.future.map(follow)];
    this.gesture = gesture && { ...gesture, start: follow(gesture.start), future: gesture.future.map(follow) };
    this.markSaved(mend(this.saved), this.path && (moved[this.path] ?? this.path));
  }

  /** Every file that undo or redo could bring a reference to. */
  filesInHistory(): string[] {
    const effects = [this.saved, ...[...this.past, this.present, ...this.future].map(({ effect }) => effect)];
    return [...new Set(effects.flatMap((effect) => referencedFiles(effect)))];
  }

  /** The edits from here to `endGesture` are one step of undo. */
  beginGesture(): void {
    this.gesture = this.history();
  }

  endGesture(): void {
    this.gesture = undefined;
    this.changed();
  }

  /** Takes back the edits of the gesture in progress, and leaves no step for them. */
  cancelGesture(): void {
    if (this.gesture) this.commit(this.gesture.start);
    this.endGesture();
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private history(): NonNullable<EffectDocument['gesture']> {
    return { start: this.present, depth: this.past.length, future: this.future };
  }

  private travel(from: Revision[], to: Revision[]): void {
    if (this.gesture || from.length === 0) return;
    to.push(this.present);
    this.present = from.pop()!;
    this.changed();
  }
}
