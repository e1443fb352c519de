import { html } from 'lit';
import { copyQuestion, type FilesLeftBehind } from '../../../modules/protocol/copy-question';
import { ModalDialog } from './modal-dialog';

export async function confirmCopying(files: FilesLeftBehind): Promise<boolean> {
  const { message, detail } = copyQuestion(files);
  const choice = await new ModalDialog().show(html`
    <form method="dialog">
      <h2>${message}</h2>
      <p style="max-height: 50vh; overflow: auto; overflow-wrap: anywhere; white-space: pre-line">${detail}</p>
      <footer>
        <button value="leave">Don't Copy</button>
        <button value="copy" class="primary" autofocus>Copy</button>
      </footer>
    </form>
  `);
  return choice === 'copy';
}
