import { basename } from 'pathe';
import type { ExportRequest } from '../../../modules/protocol/host-api';
import type { ExportTarget } from '../../../modules/format/file-kinds';
import { serializeEffect } from '../../../modules/format/write';
import { exported, messageOf } from '../../document/messages';
import type { Editor } from '../../shell/editor';
import { confirmReplacing } from '../../shell/host/confirm';
import { ReportSheet } from '../../shell/report-sheet';
import { SheetDialog } from './sheet-dialog';

let isUnderWay = false;

async function gather(editor: Editor, target: ExportTarget): Promise<ExportRequest | undefined> {
  const { document, files, host } = editor;
  const text = serializeEffect(document.effect);
  // A texture often has its effect's name.
  const name = target === 'sheet' ? `${files.stem}-sheet` : files.stem;
  const choosePath = (): Promise<string | null> => host.chooseExportPath({ target, name });
  if (target === 'sheet') {
    const baked = await new SheetDialog(editor, choosePath).ask();
    return baked && { target, text, ...baked };
  }
  const path = await choosePath();
  return path === null ? undefined : { target, text, path };
}

async function write({ host, messages }: Editor, request: ExportRequest): Promise<void> {
  const name = basename(request.path);
  const announce = (text: string): void =>
    messages.offer(exported, { text, choices: {}, dismiss: () => messages.withdraw(exported) });
  announce(`Writing ${name}…`);
  let reply = await host.writeExport(request).finally(() => messages.withdraw(exported));
  if ('wouldReplace' in reply && (await confirmReplacing(reply.wouldReplace))) {
    reply = await host.writeExport({ ...request, replace: true });
  }
  if ('wouldReplace' in reply) return;
  const text = `Exported ${name}: ${reply.summary}`;
  if (request.target === 'unity' || reply.notes.length > 0) new ReportSheet(text, reply.notes).show();
  else announce(`${text}.`);
}

/** Exports the document as it stands, saved or not, and leaves it as it is. */
export async function exportDocument(editor: Editor, target: ExportTarget): Promise<void> {
  // The native menu stays in reach of a modal in the page.
  if (isUnderWay) return;
  isUnderWay = true;
  editor.messages.showFailure(undefined);
  editor.messages.withdraw(exported);
  try {
    const request = await gather(editor, target);
    if (request) await write(editor, request);
  } catch (error) {
    editor.messages.showFailure(messageOf(error));
  } finally {
    isUnderWay = false;
  }
}
