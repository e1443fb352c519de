import { html } from 'lit';
import type { OverwriteChoice, UnsavedChoice } from '../../../modules/protocol/host-api';
import { ModalDialog } from './modal-dialog';

export async function confirmUnsaved(name: string): Promise<UnsavedChoice> {
  const choice = await new ModalDialog().show(html`
    <form method="dialog">
      <h2>Save the changes to “${name}”?</h2>
      <p>They will be lost if you do not save them.</p>
      <footer>
        <button value="discard">Don't Save</button>
        <button value="cancel">Cancel</button>
        <button value="save" class="primary" autofocus>Save</button>
      </footer>
    </form>
  `);
  return choice === 'save' || choice === 'discard' ? choice : 'cancel';
}

export async function confirmOverwrite(name: string): Promise<OverwriteChoice> {
  const choice = await new ModalDialog().show(html`
    <form method="dialog">
      <h2>“${name}” was changed by another program.</h2>
      <p>Those changes will be lost if you overwrite it.</p>
      <footer>
        <button value="overwrite">Overwrite</button>
        <button value="cancel">Cancel</button>
        <button value="saveAs" class="primary" autofocus>Save As…</button>
      </footer>
    </form>
  `);
  return choice === 'overwrite' || choice === 'saveAs' ? choice : 'cancel';
}

const listedFiles = 4;

/** Asks about the files that go with an export, which its own dialog did not name. */
export async function confirmReplacing(names: readonly string[]): Promise<boolean> {
  const more = names.length > listedFiles ? ` and ${names.length - listedFiles} more` : '';
  const choice = await new ModalDialog().show(html`
    <form method="dialog">
      <h2>Replace ${names.length === 1 ? 'another file' : `${names.length} other files`}?</h2>
      <p>This export also writes ${names.slice(0, listedFiles).join(', ')}${more}. What is there now will be lost.</p>
      <footer>
        <button value="replace">Replace</button>
        <button value="cancel" class="primary" autofocus>Cancel</button>
      </footer>
    </form>
  `);
  return choice === 'replace';
}
