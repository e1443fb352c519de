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

const changedOnDisk = 'changed on disk';

/** New, Open, Save and their kin. Commands run one after another, and a failed one only shows its message. */
export class FileWorkflow {
  /** The file that the document was read from or last written to. */
  file: FileVersion | undefined;
  /** What the last look at the disk found, so that each change there is told once. */
  private noticedVersion: string | null | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private commandsInHand = 0;
  private onReading: ((path: string) => void) | undefined;

  constructor(
    private readonly document: EffectDocument,
    private readonly host: Host,
    private readonly messages: Messages,
  ) {}

  /** What the title bar calls the document. */
  get name(): string {
    const { path, effect } = this.document;
    return path === undefined ? effect.name || 'Untitled' : basename(path);
  }

  /** For the files that are made of the document. */
  get stem(): string {
    const { name } = this;
    return this.document.path ? basename(name, extname(name)) : name.replace(/[\\/:*?"<>|]/g, '-');
  }

  /** False if the user kept the open effect. */
  new(): Promise<boolean> {
    return this.run(async () => (await this.mayLeave()) && this.load(newEffect()));
  }

  open(): Promise<boolean> {
    // Asking first means that a Save here is on disk before the same file is read again.
    return this.run(async () => (await this.mayLeave()) && this.loadFile(await this.chooseAndRead()));
  }

  /** The host's dialog has closed, so any wait from here on is for the disk. */
  reading(path: string): void {
    this.onReading?.(path);
  }

  openLaunchFile(): Promise<boolean> {
    return this.run(async () => this.loadFile(await this.host.launchFile()));
  }

  openRecent(path: string): Promise<boolean> {
    return this.run(async () => this.take(await this.waitFor(path, this.host.reopen(path))));
  }

  openDropped(file: File): Promise<boolean> {
    return this.run(async () => this.take(await this.waitFor(file.name, this.host.openDropped(file))));
  }

  /** Opens a file that the system handed over. */
  receive(file: OpenedEffect): Promise<boolean> {
    return this.run(() => this.take(file));
  }

  /** Opens a file that `make` writes, unless it gives `null`. */
  openMade(make: () => Promise<OpenedFile | null>): Promise<boolean> {
    return this.run(async () => (await this.mayLeave()) && this.loadFile(await make()));
  }

  /** As an untitled document. */
  openPreset({ path, name }: Preset): Promise<boolean> {
    return this.run(async () => {
      const effect = effectFromText((await this.waitFor(name, this.host.openPreset(path))).text, path);
      return (await this.mayLeave()) && this.load(effect);
    });
  }

  /** Opens an autosave as unsaved changes to its file. */
  recover(id: string): Promise<boolean> {
    return this.run(async () => {
      const { text, file }: RecoveredWork = await this.host.recover(id);
      const effect = parseEffect(text, 'The autosave');
      if (!(await this.mayLeave())) return false;
      this.load(effect, file);
      this.markUnsaved();
      return true;
    });
  }

  /** Opens what the page held before it was reloaded. Saved work is read again, unless its file has gone. */
  resume({ text, file }: RecoveredWork, unsaved: boolean): Promise<boolean> {
    return this.run(async () => {
      const onDisk = file && !unsaved ? await this.host.reopen(file.path).catch(() => null) : null;
      if (!this.loadFile(onDisk)) this.load(parseEffect(text, 'The open effect'), file);
      if (unsaved) this.markUnsaved();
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

  async saveAndClose(): Promise<void> {
    if (await this.save()) await this.host.close();
  }

  /** Offers to reload or keep if another program has changed the file. */
  async checkDisk(): Promise<void> {
    const { file } = this;
    if (!file) return;
    const version = await this.host.versionOnDisk(file.path);
    // A command that ran meanwhile may itself be the change.
    if (this.commandsInHand > 0 || file !== this.file || version === this.noticedVersion) return;
    this.noticedVersion = version;
    if (version === file.version) return this.messages.withdraw(changedOnDisk);
    const keep = (): void => {
      this.messages.withdraw(changedOnDisk);
      this.markUnsaved();
    };
    this.messages.offer(changedOnDisk, {
      text: `${this.name} was ${version === null ? 'deleted or moved' : 'changed'} by another program.`,
      isWarning: true,
      choices: version === null ? { 'Keep mine': keep } : { Reload: () => void this.reload(), 'Keep mine': keep },
    });
  }

  private run(command: () => Promise<boolean>): Promise<boolean> {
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

  /** A bad file is refused before anything is asked about unsaved work. */
  private async take(file: OpenedEffect): Promise<boolean> {
    if (!('path' in file)) {
      const effect = parseEffect(file.text, file.name);
      return (await this.mayLeave()) && this.load(effect);
    }
    const effect = effectFromText(file.text, file.path);
    const before = this.file;
    if (!(await this.mayLeave())) return false;
    // If the prompt saved over this very file, the text in hand is out of date.
    const isStale = this.file !== before && this.file?.path === file.path;
    return isStale || this.load(effect, file);
  }

  private loadFile(file: OpenedEffect | null): boolean {
    if (file === null) return false;
    return 'path' in file
      ? this.load(effectFromText(file.text, file.path), file)
      : this.load(parseEffect(file.text, file.name));
  }

  private load(effect: Effect, file?: FileVersion): true {
    this.track(file && { path: file.path, version: file.version });
    this.document.load(effect, file?.path);
    for (const notice of [exported, relinked]) this.messages.withdraw(notice);
    return true;
  }

  private track(file: FileVersion | undefined): void {
    this.file = file;
    this.noticedVersion = file?.version;
    this.messages.withdraw(changedOnDisk);
  }

  /** What is on disk is not known, so it stands in as an effect that no edit or undo can arrive at. */
  private markUnsaved(): void {
    this.document.markSaved({ ...this.document.effect, seed: NaN }, this.document.path);
  }

  private async mayLeave(): Promise<boolean> {
    if (!this.document.unsaved) return true;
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
    // The user agreed to replace what is there now, and not what another editor saves in the meantime.
    const replaces = (await this.host.versionOnDisk(path)) ?? 'no file';
    return this.writeOrAsk(path, replaces, await this.assetsToCopy(path));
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
