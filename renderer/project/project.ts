import { basename, dirname } from 'pathe';
import type { FolderContents, MoveReport } from '../../modules/protocol/folder-api';
import type { Host } from '../../modules/protocol/host-api';
import type { FileWorkflow } from '../document/file-workflow';
import { messageOf, type Messages } from '../document/messages';
import { Cancelled } from '../document/slow-work';
import { Store } from '../document/store';
import { counted } from '../../modules/base/counted';

const movedNotice = 'moved';
/** Looking at a large folder takes no more than this share of the time. */
const lookingShare = 0.1;

/** The open folder. A `name` is a path from it. */
export class Project extends Store {
  folder: string | undefined;
  contents: FolderContents | undefined;
  /** Why the last look at it failed. */
  problem: string | undefined;
  isFolded = false;
  private looks = 0;
  private nextLook = 0;

  constructor(
    private readonly host: Host,
    private readonly files: FileWorkflow,
    private readonly messages: Messages,
  ) {
    super();
  }

  get isShown(): boolean {
    return this.folder !== undefined && !this.isFolded;
  }

  pathOf(name: string): string {
    return `${this.folder!.replace(/\/$/, '')}/${name}`;
  }

  /** Takes what a host call gives that opens a folder. The tabs stay as they are. */
  async open(opening: Promise<string | null> | string): Promise<void> {
    try {
      const folder = await opening;
      if (folder === null) return;
      const contents = await this.messages.slowWork.wait(
        `Opening ${basename(folder)}`,
        this.host.listFolder({ folder }),
      );
      this.show(folder, contents!);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.messages.showFailure(messageOf(error));
    }
  }

  close(): void {
    this.show(undefined, undefined);
  }

  toggle(): void {
    this.isFolded = !this.isFolded;
    this.changed();
  }

  async checkDisk(): Promise<void> {
    if (performance.now() >= this.nextLook) await this.refresh();
  }

  async refresh(): Promise<void> {
    const { folder, contents, problem } = this;
    if (folder === undefined) return;
    const [look, began] = [++this.looks, performance.now()];
    const found = await this.host.listFolder({ folder, known: contents?.version }).catch(messageOf);
    this.nextLook = began + (performance.now() - began) / lookingShare;
    if (look !== this.looks) return;
    if (typeof found === 'string') [this.contents, this.problem] = [undefined, found];
    else [this.contents, this.problem] = [found ?? contents, found?.unread[0] ?? contents?.unread[0]];
    if (this.contents !== contents || this.problem !== problem) this.changed();
  }

  addSubfolder(name: string): Promise<boolean> {
    return this.files.run(async () => {
      await this.host.addSubfolder({ folder: this.folder!, name });
      await this.refresh();
      return true;
    });
  }

  /** In its turn among the file commands, so that no save writes an old reference meanwhile. */
  move(from: string, to: string): Promise<boolean> {
    const folder = this.folder!;
    return this.files.run(async () => {
      if (from === to) return true;
      const { all } = this.files.tabs;
      const named = all.flatMap(({ document }) => [...document.filesInHistory(), document.path ?? []].flat());
      const report = await this.host.moveInFolder({ folder, from, to, named: [...new Set(named)] });
      this.followInTabs(report);
      this.announce(from, to, report);
      await this.refresh();
      return true;
    });
  }

  private show(folder: string | undefined, contents: FolderContents | undefined): void {
    this.looks++;
    Object.assign(this, { folder, contents, problem: contents?.unread[0], isFolded: false, nextLook: 0 });
    this.messages.withdraw(movedNotice);
    this.changed();
  }

  private followInTabs({ moved, mended }: MoveReport): void {
    const { tabs } = this.files;
    const listed = new Set(this.contents?.files.map(({ name }) => this.pathOf(name)));
    for (const tab of tabs.all) {
      const { file, document } = tab;
      if (file) {
        // If another program had changed the file, the tab keeps its old version, and that is still asked about.
        const own = mended.find(({ path, before }) => path === file.path && before === file.version);
        tab.file = { path: moved[file.path] ?? file.path, version: own?.after ?? file.version };
        if (own) tab.noticedVersion = own.after;
      }
      // A file outside the folder was not mended, so its tab has something to save now.
      const isLeftBehind = file && !listed.has(file.path) && document.filesInHistory().some((path) => path in moved);
      document.followFiles(moved);
      if (isLeftBehind) tab.markUnsaved();
    }
    tabs.touch();
  }

  private announce(from: string, to: string, { mended, damaged }: MoveReport): void {
    const done =
      dirname(from) === dirname(to) ? `Renamed ${basename(from)} to ${basename(to)}` : `Moved ${from} to ${to}`;
    const others = damaged.length > 1 ? ` and ${counted(damaged.length - 1, 'other')} are` : ' is';
    const dismiss = (): void => this.messages.withdraw(movedNotice);
    this.messages.offer(movedNotice, {
      text:
        `${done}${mended.length > 0 ? `, and mended ${counted(mended.length, 'effect')}` : ''}.` +
        (damaged.length > 0 ? ` ${damaged[0]}${others} damaged, with no mention of it.` : ''),
      isWarning: damaged.length > 0,
      choices: { 'Take back': () => void this.move(to, from).then((isBack) => isBack && dismiss()) },
      dismiss,
    });
  }
}
