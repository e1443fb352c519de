import { dequal } from 'dequal';
import { basename, extname } from 'pathe';
import type {
  FileVersion,
  Host,
  OpenedEffect,
  OpenedFile,
  Preset,
  RecoveredWork,
} from '../../modules/protocol/host-api';
import type { Effect } from '../../modules/format/effect';
import { parseEffect } from '../../modules/format/read';
import { mapReferences, referencedFiles } from '../../modules/format/references';
import { serializeEffect } from '../../modules/format/write';
import type { EffectDocument } from './effect-document';
import { effectFromText, effectToText } from './effect-text';
import { exported, messageOf, type Messages, relinked } from './messages';
import { newEffect } from './new-effect';
import { Cancelled } from './slow-work';
import { type Tab, Tabs } from './tabs';

const changedOnDisk = 'changed on disk';

/**
 * New, Open, Save, Close and their kin. Commands run one after another, so no tab is switched under a save. A failed
 * one only shows its message.
 */
export class FileWorkflow {
  readonly tabs: Tabs;
  private queue: Promise<unknown> = Promise.resolve();
  private commandsInHand = 0;
  private onReading: ((path: string) => void) | undefined;

  constructor(
    private readonly document: EffectDocument,
    private readonly host: Host,
    private readonly messages: Messages,
  ) {
    this.tabs = new Tabs(document);
    let shown = this.tabs.active;
    this.tabs.subscribe(() => {
      if (shown === this.tabs.active) return;
      // A question that was left open is asked again when its tab comes back.
      if (messages.offers.has(changedOnDisk)) shown.noticedVersion = shown.file?.version;
      shown = this.tabs.active;
      for (const notice of [changedOnDisk, exported, relinked]) messages.withdraw(notice);
    });
  }

  /** The file that the document was read from or last written to. */
  get file(): FileVersion | undefined {
    return this.tabs.active.file;
  }

  /** What the title bar calls the document. */
  get name(): string {
    return this.tabs.active.name;
  }

  /** For the files that are made of the document. */
  get stem(): string {
    const { name } = this;
    return this.document.path ? basename(name, extname(name)) : name.replace(/[\\/:*?"<>|]/g, '-');
  }

  new(): Promise<boolean> {
    return this.run(async () => {
      if (this.tabs.all.length === 0) this.tabs.reveal();
      else this.tabs.add(newEffect());
      return true;
    });
  }

  open(): Promise<boolean> {
    return this.run(async () => this.take(await this.chooseAndRead()));
  }

  show(tab: Tab): Promise<boolean> {
    return this.run(async () => this.showIfOpen(tab));
  }

  /** Goes round. */
  showNeighbor(way: 1 | -1): Promise<boolean> {
    return this.run(async () => {
      const { all, active } = this.tabs;
      return all.length > 0 && this.showIfOpen(all.at((all.indexOf(active) + way) % all.length)!);
    });
  }

  /** False if the user kept it. */
  close(wanted?: Tab): Promise<boolean> {
    return this.run(async () => {
      const tab = wanted ?? this.tabs.active;
      if (tab.document.unsaved && !(this.showIfOpen(tab) && (await this.mayLeave()))) return false;
      this.tabs.remove(tab);
      return true;
    });
  }

  /** The host's dialog has closed, so any wait from here on is for the disk. */
  reading(path: string): void {
    this.onReading?.(path);
  }

  openLaunchFile(): Promise<boolean> {
    return this.run(async () => this.take(await this.host.launchFile()));
  }

  openRecent(path: string): Promise<boolean> {
    return this.run(async () => this.take(await this.waitFor(path, this.host.reopen(path))));
  }

  openDropped(file: File): Promise<boolean> {
    return this.run(async () => this.take(await this.waitFor(file.name, this.host.openDropped(file))));
  }

  /** Opens a file that the system handed over. */
  receive(file: OpenedEffect): Promise<boolean> {
    return this.run(async () => this.take(file));
  }

  /** Opens a file that `make` writes, unless it gives `null`. */
  openMade(make: () => Promise<OpenedFile | null>): Promise<boolean> {
    return this.run(async () => this.take(await make()));
  }

  /** As an untitled document. */
  openPreset({ path, name }: Preset): Promise<boolean> {
    return this.run(async () => {
      this.load(effectFromText((await this.waitFor(name, this.host.openPreset(path))).text, path));
      this.tabs.active.preset = path;
      this.tabs.touch();
      return true;
    });
  }

  /** Opens an autosave as unsaved changes to its file. If that has others by now, it opens untitled beside them. */
  recover(id: string): Promise<boolean> {
    return this.run(async () => {
      const { text, file }: RecoveredWork = await this.host.recover(id);
      const effect = parseEffect(text, 'The autosave');
      const rival = file && this.tabs.of(file.path);
      if (rival?.document.unsaved) this.load(effect);
      else this.load(effect, file, rival);
      this.tabs.active.markUnsaved();
      return true;
    });
  }

  /** Opens what a tab held before the page was reloaded. Saved work is read again, unless its file has gone. */
  resume({ text, file }: RecoveredWork, unsaved: boolean): Promise<boolean> {
    return this.run(async () => {
      const onDisk = file && !unsaved ? await this.host.reopen(file.path).catch(() => null) : null;
      if (!this.take(onDisk)) this.tabs.add(parseEffect(text, 'The open effect'), file);
      if (unsaved) this.tabs.active.markUnsaved();
      return true;
    });
  }

  /** Takes what is on disk as one step of undo, so unsaved edits are not lost by it. */
  reload(): Promise<boolean> {
    return this.run(async () => {
      if (!this.file) return false;
      const { path } = this.file;
      const opened = await this.waitFor(path, this.host.reopen(path));
      if (!('path' in opened)) return this.take(opened);
      const { text, version } = opened;
      const effect = effectFromText(text, path);
      this.document.commit({ effect });
      this.track({ path, version });
      this.document.markSaved(effect, path);
      return true;
    });
  }

  save(): Promise<boolean> {
    return this.run(() => this.saveInPlace());
  }

  saveAs(): Promise<boolean> {
    return this.run(() => this.saveToChosenPath());
  }

  /** Each is shown in its turn, and one that cannot be saved stays on show. */
  saveAll(tabs?: readonly Tab[]): Promise<boolean> {
    return this.run(async () => {
      const { active } = this.tabs;
      for (const tab of tabs ?? this.tabs.unsaved) {
        if (this.showIfOpen(tab) && !(await this.saveInPlace())) return false;
      }
      this.showIfOpen(active);
      return true;
    });
  }

  async saveAndClose(): Promise<void> {
    if ((await this.saveAll()) && this.tabs.unsaved.length === 0) await this.host.close();
  }

  /** Offers to reload or keep if another program has changed the file. */
  async checkDisk(): Promise<void> {
    const { file } = this;
    const tab = this.tabs.active;
    if (!file) return;
    const version = await this.host.versionOnDisk(file.path);
    // A command that ran meanwhile may itself be the change.
    if (this.commandsInHand > 0 || file !== this.file || version === tab.noticedVersion) return;
    tab.noticedVersion = version;
    if (version === file.version) return this.messages.withdraw(changedOnDisk);
    const keep = (): void => {
      this.messages.withdraw(changedOnDisk);
      this.tabs.active.markUnsaved();
    };
    this.messages.offer(changedOnDisk, {
      text: `${this.name} was ${version === null ? 'deleted or moved' : 'changed'} by another program.`,
      isWarning: true,
      choices: version === null ? { 'Keep mine': keep } : { Reload: () => void this.reload(), 'Keep mine': keep },
    });
  }

  /** Runs it in its turn among the file commands. */
  run(command: () => Promise<boolean>): Promise<boolean> {
    this.commandsInHand++;
    const done = this.queue.then(async () => {
      this.messages.showFailure(undefined);
      try {
        return await command();
      } catch (error) {
        if (!(error instanceof Cancelled)) this.messages.showFailure(messageOf(error));
        return false;
      } finally {
        this.commandsInHand--;
      }
    });
    return (this.queue = done);
  }

  private waitFor<Value>(path: string, read: Promise<Value>): Promise<Value> {
    return this.messages.slowWork.wait(`Opening ${basename(path)}`, read);
  }

  private chooseAndRead(): Promise<OpenedEffect | null> {
    return new Promise<OpenedEffect | null>((resolve, reject) => {
      const opening = this.host.open();
      this.onReading = (path) => void this.waitFor(path, opening).catch(reject);
      opening.then(resolve, reject);
    }).finally(() => (this.onReading = undefined));
  }

  /** A file has one tab at most. Work in that is kept, and `checkDisk` tells if the file has changed under it. */
  private take(file: OpenedEffect | null): boolean {
    if (file === null) return false;
    if (!('path' in file)) return this.load(parseEffect(file.text, file.name));
    const effect = effectFromText(file.text, file.path);
    const tab = this.tabs.of(file.path);
    const isKept = tab && (tab.file!.version === file.version || tab.document.unsaved);
    return isKept ? this.showIfOpen(tab) : this.load(effect, file, tab);
  }

  /** Into a tab of its own, which takes the place of `replaced`. */
  private load(effect: Effect, file?: FileVersion, replaced = this.untouchedTab()): true {
    const { tabs } = this;
    const tab = tabs.add(effect, file && { path: file.path, version: file.version });
    if (!replaced) return true;
    tabs.move(tab, tabs.all.indexOf(replaced));
    tabs.remove(replaced);
    return true;
  }

  /** The one on show, if New made it and nothing was done there. */
  private untouchedTab(): Tab | undefined {
    const { path, effect, canUndo, canRedo } = this.document;
    const isUntouched = path === undefined && !canUndo && !canRedo && dequal(effect, newEffect());
    return isUntouched && this.tabs.all.length > 0 ? this.tabs.active : undefined;
  }

  /** An earlier command may have closed it. */
  private showIfOpen(tab: Tab): boolean {
    if (this.tabs.all.includes(tab)) this.tabs.show(tab);
    return tab === this.tabs.active;
  }

  private track(file: FileVersion): void {
    Object.assign(this.tabs.active, { file, noticedVersion: file.version });
    this.tabs.reveal();
    this.messages.withdraw(changedOnDisk);
  }

  private async mayLeave(): Promise<boolean> {
    const choice = await this.host.confirmUnsaved(this.name);
    return choice === 'save' ? this.saveInPlace() : choice === 'discard';
  }

  /** False if the user cancelled. An unchanged file is left alone, with whatever layout its author gave it. */
  private async saveInPlace(): Promise<boolean> {
    if (!this.file) return this.saveToChosenPath();
    const { path, version } = this.file;
    if (!this.document.unsaved && (await this.host.versionOnDisk(path)) === version) return true;
    return this.writeOrAsk(path, version);
  }

  private async writeOrAsk(path: string, replaces: string, copies?: string[]): Promise<boolean> {
    if (await this.write(path, replaces, copies)) return true;
    const choice = await this.host.confirmOverwrite(basename(path));
    return choice === 'saveAs'
      ? this.saveToChosenPath()
      : choice === 'overwrite' && this.write(path, undefined, copies);
  }

  private async saveToChosenPath(): Promise<boolean> {
    const suggestion = this.document.path ? this.name : `${this.stem}.vfx`;
    const path = await this.host.chooseSavePath(suggestion);
    if (path === null) return false;
    const rival = path === this.file?.path ? undefined : this.tabs.of(path);
    if (rival?.document.unsaved) {
      throw new Error(`${rival.name} has unsaved changes in another tab. Close that first, or choose another name.`);
    }
    // The user agreed to replace what is there now, and not what another editor saves in the meantime.
    const replaces = (await this.host.versionOnDisk(path)) ?? 'no file';
    const isSaved = await this.writeOrAsk(path, replaces, await this.assetsToCopy(path));
    if (rival && this.file?.path === path) this.tabs.remove(rival);
    return isSaved;
  }

  /** Those that would lie outside the project of `path`, unless the user declines. */
  private async assetsToCopy(path: string): Promise<string[]> {
    const { effect, path: from } = this.document;
    const { assets, ...files } = await this.host.assetsOutside({ path, from, text: serializeEffect(effect) });
    return assets.length > 0 && (await this.host.confirmCopying(files)) ? assets : [];
  }

  /** False if the file is no longer the version that it `replaces`. */
  private async write(path: string, replaces?: string, copies: string[] = []): Promise<boolean> {
    const { effect: unplaced } = this.document;
    const moved = await this.host.placeAssets({ path, assets: referencedFiles(unplaced), copies });
    const hasMoved = Object.keys(moved).length > 0;
    const effect = hasMoved ? mapReferences(unplaced, (file) => moved[file] ?? file) : unplaced;
    const version = await this.host.save({ path, text: effectToText(effect, path), replaces });
    if (version === null) return false;
    // Only now, so that a save that fails leaves the document with the files that it had.
    if (hasMoved) this.document.followFiles(moved);
    this.track({ path, version });
    this.document.markSaved(effect, path);
    return true;
  }
}
