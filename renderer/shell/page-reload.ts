/** Hands the open effects from a page to the one that a reload puts in its place. A crash hands over nothing. */
import { serializeEffect } from '../../modules/format/write';
import type { FileVersion } from '../../modules/protocol/host-api';
import type { Autosaver } from '../document/autosaver';
import type { Tab } from '../document/tabs';
import type { Editor } from './editor';
import { finishInput } from './pending-input';

const key = 'open effects';

interface HandedTab {
  autosaveId: string;
  isActive: boolean;
  unsaved: boolean;
  file?: FileVersion;
  /** Left out if the browser's storage is too small for them all. */
  text?: string;
}

interface Handover {
  tabs: HandedTab[];
  folder?: string;
}

function handOver({ files: { tabs }, project }: Editor): void {
  const store = (textOf: (tab: Tab) => string | undefined): void => {
    const handed = tabs.all.map((tab): HandedTab => {
      const { id, file, document } = tab;
      return { autosaveId: id, isActive: tab === tabs.active, unsaved: document.unsaved, file, text: textOf(tab) };
    });
    sessionStorage.setItem(key, JSON.stringify({ tabs: handed, folder: project.folder } satisfies Handover));
  };
  try {
    store(({ document }) => serializeEffect(document.effect));
  } catch {
    store(() => undefined);
  }
}

async function reopen({ files }: Editor, { autosaveId, unsaved, file, text }: HandedTab): Promise<boolean> {
  if (text !== undefined) return files.resume({ text, file }, unsaved);
  if (unsaved) return files.recover(autosaveId);
  return file !== undefined && files.openRecent(file.path);
}

async function takeOver(editor: Editor, autosaver: Autosaver, { tabs: handed, folder }: Handover): Promise<void> {
  const { tabs } = editor.files;
  const taken: string[] = [];
  let active: Tab | undefined;
  for (const tab of handed) {
    if (!(await reopen(editor, tab))) continue;
    taken.push(tab.autosaveId);
    if (tab.isActive) ({ active } = tabs);
  }
  if (active) await editor.files.show(active);
  await autosaver.takeOver(taken);
  if (folder !== undefined) await editor.project.open(editor.host.reopenFolder(folder));
}

async function openLaunchPath({ files, project, host }: Editor): Promise<void> {
  await files.openLaunchFile();
  await project.open(host.launchFolder());
}

/** Opens what was open before a reload, or else the file or folder that the command line names. Then offers any lost work. */
export async function openFirstEffect(editor: Editor, autosaver: Autosaver): Promise<void> {
  await editor.host.claimAutosave(autosaver.id);
  const stored = sessionStorage.getItem(key);
  // A duplicate of this tab gets a copy of its storage, and must not take its work.
  sessionStorage.removeItem(key);
  await (stored ? takeOver(editor, autosaver, JSON.parse(stored)) : openLaunchPath(editor));
  window.addEventListener('beforeunload', () => {
    finishInput();
    void autosaver.update();
  });
  window.addEventListener('pagehide', () => handOver(editor));
  await autosaver.offerLostWork();
}
