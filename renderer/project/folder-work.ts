import { html } from 'lit';
import { basename } from 'pathe';
import { messageOf } from '../document/messages';
import type { Editor } from '../shell/editor';
import { ModalDialog } from '../shell/host/modal-dialog';
import { isModalOpen } from '../ui/modal';
import { FolderSheet } from './folder-sheet';

/** False if the user cancels. */
async function offerSaving({ files, project }: Editor, verb: string): Promise<boolean> {
  const unsaved = files.tabs.unsaved.filter(({ file }) => file?.path.startsWith(project.pathOf('')));
  if (unsaved.length === 0) return true;
  const choice = await new ModalDialog().show(html`
    <form method="dialog">
      <h2>Save ${unsaved.length === 1 ? `“${unsaved[0].name}”` : `${unsaved.length} effects`} first?</h2>
      <p>${verb} Folder takes the effects as they are on disk.</p>
      <footer>
        <button value="skip">Don't Save</button>
        <button value="cancel">Cancel</button>
        <button value="save" class="primary" autofocus>Save</button>
      </footer>
    </form>
  `);
  return choice === 'skip' || (choice === 'save' && files.saveAll(unsaved));
}

/** What Export Folder and Check Folder share. `work` shows the sheet once it has all that it needs. */
export async function workOnFolder(
  editor: Editor,
  verb: 'Export' | 'Check',
  work: (folder: string, sheet: FolderSheet) => Promise<void>,
): Promise<void> {
  const { project, files, messages } = editor;
  const { folder } = project;
  // The native menu stays in reach of a modal in the page.
  if (isModalOpen()) return;
  if (folder === undefined) return messages.showRefusal(`${verb} Folder works on the open folder. Open one first.`);
  messages.showFailure(undefined);
  const sheet = new FolderSheet(`${verb} ${basename(folder)}`, (name) => void files.openRecent(project.pathOf(name)));
  try {
    if (await offerSaving(editor, verb)) await work(folder, sheet);
  } catch (error) {
    if (sheet.signal.aborted) return;
    if (sheet.hasUpdated) sheet.close();
    else sheet.remove();
    messages.showFailure(messageOf(error));
  }
}
