import { EncodeArrayBufferToBase64 } from '@babylonjs/core/Misc/stringTools.js';
import { basename } from 'pathe';
import type { ExportReport, ExportRequest } from '../../../modules/protocol/host-api';
import { serializeSetup } from '../../../modules/protocol/preview-setup';
import { withValues } from '../../../modules/format/parameters';
import { serializeEffect } from '../../../modules/format/write';
import { exported, messageOf } from '../../document/messages';
import type { Editor } from '../../shell/editor';
import { confirmReplacing } from '../../shell/host/confirm';
import { ReportSheet } from '../../shell/report-sheet';
import { ClipDialog } from '../record/clip-dialog';
import { confirmOutside } from './confirm-outside';
import { SheetDialog } from './sheet-dialog';

type Target = ExportRequest['target'];

let isUnderWay = false;

async function gather(editor: Editor, target: Target): Promise<ExportRequest | undefined> {
  const { document, files, host, preview } = editor;
  const [problem] = document.nestingProblems;
  if (problem) throw new Error(`The effect cannot be exported. ${problem.message}`);
  // A bundle keeps all its variants. The other forms take the one on show.
  const effect = withValues(document.effect, {
    variant: target === 'bundle' ? undefined : preview.standIn.variant?.name,
  });
  const source = { text: serializeEffect(effect), effectPath: document.path };
  // A texture often has its effect's name.
  const name = target === 'sheet' ? `${files.stem}-sheet` : files.stem;
  if (target === 'sheet') {
    const baked = await new SheetDialog(editor, (layout) => host.chooseExportPath({ target: layout, name })).ask();
    return baked && { target, ...source, ...baked };
  }
  if (target === 'clip') {
    const setup = serializeSetup(preview.setup.values);
    const clip = await new ClipDialog(editor, (format) => host.chooseExportPath({ target: format, name })).ask();
    if (!clip) return undefined;
    const base64 = EncodeArrayBufferToBase64(await clip.file.arrayBuffer());
    return { target, ...source, setup, path: clip.path, summary: clip.summary, base64 };
  }
  const path = await host.chooseExportPath({ target, name });
  return path === null ? undefined : { target, ...source, path };
}

const namedInAMessage = 4;

function announce({ messages }: Editor, text: string): void {
  messages.offer(exported, { text, choices: {}, dismiss: () => messages.withdraw(exported) });
}

function report(editor: Editor, target: Target, { name, summary, taken, notes }: ExportReport): void {
  const text = `Exported ${name}: ${summary}`;
  const names = taken.map((path) => basename(path)).join(', ');
  if (target === 'unity' || notes.length > 0 || taken.length > namedInAMessage)
    new ReportSheet(text, notes, taken).show();
  else announce(editor, `${text}.${names && ` It took ${names}.`}`);
}

/** Asks again with the user's answer to each question that comes back. */
async function write(editor: Editor, request: ExportRequest): Promise<void> {
  announce(editor, 'Exporting…');
  const reply = await editor.host.writeExport(request).finally(() => editor.messages.withdraw(exported));
  if ('outside' in reply) {
    const allowed = [...(request.allowed ?? []), ...reply.outside.map(({ path }) => path)];
    if (await confirmOutside(reply)) await write(editor, { ...request, allowed });
  } else if ('wouldReplace' in reply) {
    if (await confirmReplacing(reply.wouldReplace)) await write(editor, { ...request, replace: true });
  } else report(editor, request.target, reply);
}

/** Exports the document as it stands, saved or not, and leaves it as it is. */
export async function exportDocument(editor: Editor, target: Target): Promise<void> {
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
