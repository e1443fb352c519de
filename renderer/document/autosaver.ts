import type { Host, LostWork } from '../../modules/protocol/host-api';
import type { Effect } from '../../modules/format/effect';
import { serializeEffect } from '../../modules/format/write';
import type { EffectDocument } from './effect-document';
import type { FileWorkflow } from './file-workflow';
import { messageOf, type Messages, serverStopped } from './messages';

/** The most work that a crash can cost. */
const delayMilliseconds = 2000;

/** Keeps a copy of unsaved work in the profile, and offers the copies that a crash left there. */
export class Autosaver {
  readonly id = crypto.randomUUID();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private copied: Effect | undefined;
  private hasFailed = false;

  constructor(
    private readonly document: EffectDocument,
    private readonly files: FileWorkflow,
    private readonly host: Host,
    private readonly messages: Messages,
  ) {
    document.subscribe(() => this.documentChanged());
  }

  async offerLostWork(): Promise<void> {
    for (const work of await this.host.lostWork()) this.offer(work);
  }

  /** For the copy from before a reload, whose work this page has. It goes only once this page has its own. */
  async takeOver(id: string): Promise<void> {
    if (await this.update()) await this.host.discardAutosave(id);
  }

  private documentChanged(): void {
    // Edits are not held up by the comparison in `unsaved`: it waits for the timer, unless a copy may have to go.
    if (this.copied && !this.document.unsaved) void this.update();
    else this.timer ??= setTimeout(() => void this.update(), delayMilliseconds);
  }

  /** False if the copy could not be made. */
  async update(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const effect = this.document.unsaved ? this.document.effect : undefined;
    if (effect === this.copied && !this.hasFailed) return true;
    this.copied = effect;
    const { id } = this;
    const { name, file } = this.files;
    try {
      await (effect
        ? this.host.autosave({ id, name, file, text: serializeEffect(effect) })
        : this.host.discardAutosave(id));
      this.hasFailed = false;
    } catch (error) {
      if (!this.hasFailed && !this.messages.offers.has(serverStopped))
        this.messages.showFailure(`Autosave is not working. ${messageOf(error)}`);
      this.hasFailed = true;
    }
    return !this.hasFailed;
  }

  private offer({ id, name, time }: LostWork): void {
    const discard = (): void => {
      this.messages.withdraw(id);
      this.host.discardLostWork(id).catch((error) => this.messages.showFailure(messageOf(error)));
    };
    const restore = async (): Promise<void> => {
      // The old copy goes only once this page has its own.
      if ((await this.files.recover(id)) && (await this.update())) discard();
    };
    const when = new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
    this.messages.offer(id, {
      text: `Kunai stopped with unsaved changes to ${name} (${when}).`,
      isWarning: true,
      choices: { Restore: () => void restore(), Discard: discard },
    });
  }
}
