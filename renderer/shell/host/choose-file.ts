import { html } from 'lit';
import type { ChosenFile } from '../../../modules/protocol/chooser-api';
import type { FilePurpose } from '../../../modules/protocol/file-dialogs';
import { ModalDialog } from './modal-dialog';
import { post } from './post';

/** Shows the file chooser. It is a frame from another origin, so this page sees only what the user picks in it. */
export async function chooseFile(purpose: FilePurpose, name = ''): Promise<ChosenFile | null> {
  const url = new URL(await post<string>('host/chooser-url'));
  url.search = new URLSearchParams({ purpose, name }).toString();

  const dialog = new ModalDialog();
  let chosen: ChosenFile | null = null;
  const receive = ({ origin, data }: MessageEvent<ChosenFile | null>): void => {
    if (origin !== url.origin) return;
    chosen = data;
    dialog.close();
  };
  window.addEventListener('message', receive);
  await dialog.show(html`<iframe title="File chooser" src=${url.href}></iframe>`);
  window.removeEventListener('message', receive);
  return chosen;
}
