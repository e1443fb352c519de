import type { Host, LostWork } from '../../modules/protocol/host-api';
import type { Effect } from '../../modules/format/effect';
import { serializeEffect } from '../../modules/format/write';
import type { EffectDocument } from './effect-document';
import type { FileWorkflow } from './file-workflow';
import { messageOf, type Messages, serverStopped } from './messages';
import type { Tab } from './tabs';

/** The most work that a crash can cost. */
const delayMilliseconds = 2000;

/** Keeps a copy of each tab's unsaved work in the profile, and offers the copies that a crash left there. */
export class Autosaver {
  /** Of this page. */
  readonly id = crypto.randomUUID();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly copied = new Map<Tab, Effect>();
  private hasFailed = false;

  constructor(
    document: EffectDocument,
    private readonly files: FileWorkflow,
    private readonly host: Host,
    private readonly messages: Messages,
  ) {
    for (const store of [document, files.tabs]) store.subscribe(() => this.workChanged());
  }

  async offerLostWork(): Promise<void> {
    for (const work of await this.host.lostWork()) this.offer(work);
  }

  /** For the copies from before a reload, whose work this page has. They go only once this page has its own. */
  async takeOver(ids: readonly string[]): Promise<void> {
    if (await this.update()) await Promise.all(ids.map((id) => this.host.discardAutosave(id)));
  }

  private workChanged(): void {
    const { all, active } = this.files.tabs;
    // Edits are not held up by the comparison in `unsaved`: it waits for the timer, unless a copy may have to go.
    const mayGo = (tab: Tab): boolean => !all.includes(tab) || (tab === active && !tab.document.unsaved);
    if ([...this.copied.keys()].some(mayGo)) void this.update();
    else this.timer ??= setTimeout(() => void this.update(), delayMilliseconds);
  }

  /** False if a copy could not be made. */
  async update(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { unsaved } = this.files.tabs;
    const outdated = unsaved.filter((tab) => this.hasFailed || this.copied.get(tab) !== tab.document.effect);
    const needless = [...this.copied.keys()].filter((tab) => !unsaved.includes(tab));
    try {
      await Promise.all([...outdated.map((tab) => this.copy(tab)), ...needless.map((tab) => this.discard(tab))]);
      this.hasFailed = false;
    } catch (error) {
      if (!this.hasFailed && !this.messages.offers.has(serverStopped))
        this.messages.showFailure(`Autosave is not working. ${messageOf(error)}`);
      this.hasFailed = true;
    }
    return !this.hasFailed;
  }

  private copy(tab: Tab): Promise<void> {
    const { id, name, file, document } = tab;
    this.copied.set(tab, document.effect);
    return this.host.autosave({ id, page: this.id, name, file, text: serializeEffect(document.effect) });
  }

  private discard(tab: Tab): Promise<void> {
    this.copied.delete(tab);
    return this.host.discardAutosave(tab.id);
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
