import { serializeEffect } from '../../modules/format/write';
import { effectToText } from '../document/effect-text';
import { serverStopped } from '../document/messages';
import type { Editor } from './editor';

/** Its references hold once the file is put in place of the one that was open. */
function download({ document: { effect, path }, files }: Editor): void {
  const text = path === undefined ? serializeEffect(effect) : effectToText(effect, path);
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: `${files.stem}.vfx` }).click();
  URL.revokeObjectURL(href);
}

/** For a browser whose server has gone. Editing goes on, and the work can leave by the browser's own means. */
export function offerDownload(editor: Editor): void {
  editor.messages.offer(serverStopped, {
    text: 'Kunai has stopped in its terminal, so this page cannot save. Download each unsaved effect to keep your work.',
    isWarning: true,
    choices: { Download: () => editor.messages.attempt('Download', () => download(editor)) },
  });
}
