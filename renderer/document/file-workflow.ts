import { basename } from 'pathe';
import type { Host, OpenedFile } from '../../main/host-api';
import type { EffectDocument } from './effect-document';
import { effectFromText, effectToText } from './effect-text';
import { messageOf, type Messages } from './messages';
import { newEffect } from './new-effect';

/** New, Open, Save and Save As. Commands run one after another, and a failed one only shows its message. */
export class FileWorkflow {
  private queue: Promise<void> = Promise.resolve();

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

  new(): Promise<void> {
    return this.run(async () => {
      if (await this.mayLeave()) this.document.load(newEffect());
    });
  }

  open(): Promise<void> {
    return this.run(async () => {
      // Asking first means that a Save here is on disk before the same file is read again.
      if (await this.mayLeave()) this.load(await this.host.open());
    });
  }

  openLaunchFile(): Promise<void> {
    return this.run(async () => this.load(await this.host.launchFile()));
  }

  /** Opens a file that the system handed over. */
  receive(file: OpenedFile): Promise<void> {
    return this.run(async () => {
      const effect = effectFromText(file.text, file.path);
      const wasUnsaved = this.document.unsaved;
      if (!(await this.mayLeave())) return;
      // If the prompt saved over this very file, the text in hand is out of date.
      const isStale = wasUnsaved && !this.document.unsaved && this.document.path === file.path;
      if (!isStale) this.document.load(effect, file.path);
    });
  }

  save(): Promise<void> {
    return this.run(() => this.saveInPlace());
  }

  saveAs(): Promise<void> {
    return this.run(() => this.saveToChosenPath());
  }

  saveAndClose(): Promise<void> {
    return this.run(async () => {
      if (await this.saveInPlace()) await this.host.close();
    });
  }

  private run(command: () => Promise<unknown>): Promise<void> {
    return (this.queue = this.queue.then(async () => {
      this.messages.showFailure(undefined);
      await command().catch((error) => this.messages.showFailure(messageOf(error)));
    }));
  }

  private load(file: OpenedFile | null): void {
    if (file) this.document.load(effectFromText(file.text, file.path), file.path);
  }

  private async mayLeave(): Promise<boolean> {
    if (!this.document.unsaved) return true;
    const choice = await this.host.confirmUnsaved(this.name);
    return choice === 'save' ? this.saveInPlace() : choice === 'discard';
  }

  /** False if the user cancelled. An unchanged file is left alone, with whatever layout its author gave it. */
  private async saveInPlace(): Promise<boolean> {
    const { path, unsaved } = this.document;
    if (path === undefined) return this.saveToChosenPath();
    if (unsaved) await this.write(path);
    return true;
  }

  private async saveToChosenPath(): Promise<boolean> {
    const suggestion = this.document.path ? this.name : `${this.name.replace(/[\\/:*?"<>|]/g, '-')}.vfx`;
    const path = await this.host.chooseSavePath(suggestion);
    if (path !== null) await this.write(path);
    return path !== null;
  }

  private async write(path: string): Promise<void> {
    const { effect } = this.document;
    await this.host.save({ path, text: effectToText(effect, path) });
    this.document.markSaved(effect, path);
  }
}
