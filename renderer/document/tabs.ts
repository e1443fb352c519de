import { basename } from 'pathe';
import type { Effect } from '../../modules/format/effect';
import type { FileVersion } from '../../modules/protocol/host-api';
import { EffectDocument } from './effect-document';
import { newEffect } from './new-effect';
import { Store } from './store';

/** An open effect. */
export class Tab {
  /** Also that of its autosave. */
  readonly id = crypto.randomUUID();
  /** The path of the preset that it was opened from. */
  preset: string | undefined;
  /** What the last look at the disk found, so that each change there is told once. */
  noticedVersion: string | null | undefined;

  constructor(
    /** The editor's own while the tab is on show. */
    public document: EffectDocument,
    /** The file that it was read from or last written to. */
    public file?: FileVersion,
  ) {
    this.noticedVersion = file?.version;
  }

  get name(): string {
    const { path, effect } = this.document;
    return path === undefined ? effect.name || 'Untitled' : basename(path);
  }

  /** What is on disk is not known, so it stands in as an effect that no edit or undo can arrive at. */
  markUnsaved(): void {
    this.document.markSaved({ ...this.document.effect, seed: NaN }, this.document.path);
  }
}

/**
 * The open effects. Every view works on one document, which takes over the history of the tab on show. With no tab
 * open it holds a new effect, whose first edit gives it a tab.
 */
export class Tabs extends Store {
  all: readonly Tab[] = [];
  active: Tab;

  constructor(private readonly shown: EffectDocument) {
    super();
    this.active = new Tab(shown);
    shown.subscribe(() => this.all.length === 0 && shown.canUndo && this.reveal());
  }

  get unsaved(): Tab[] {
    return this.all.filter(({ document }) => document.unsaved);
  }

  of(path: string): Tab | undefined {
    return this.all.find(({ file }) => file?.path === path);
  }

  /** Gives a tab to the new effect that waits while none is open. */
  reveal(): void {
    if (this.all.length > 0) return;
    this.all = [this.active];
    this.changed();
  }

  add(effect: Effect, file?: FileVersion): Tab {
    const tab = new Tab(new EffectDocument(effect, file?.path), file);
    this.all = [...this.all, tab];
    this.show(tab);
    return tab;
  }

  show(tab: Tab): void {
    const { active, shown } = this;
    if (tab === active) return;
    const parked = tab.document;
    active.document = new EffectDocument(shown.effect);
    active.document.takeOver(shown);
    tab.document = shown;
    this.active = tab;
    shown.takeOver(parked);
    this.changed();
  }

  /** It asks nothing. */
  remove(tab: Tab): void {
    const index = this.all.indexOf(tab);
    if (index < 0) return;
    const others = this.all.toSpliced(index, 1);
    if (tab === this.active) this.show(others[index] ?? others.at(-1) ?? new Tab(new EffectDocument(newEffect())));
    this.all = others;
    this.changed();
  }

  move(tab: Tab, index: number): void {
    if (!this.all.includes(tab)) return;
    this.all = this.all.filter((other) => other !== tab).toSpliced(index, 0, tab);
    this.changed();
  }

  /** After a change to a tab that is not on show, which the editor's document cannot tell of. */
  touch(): void {
    this.changed();
  }
}
