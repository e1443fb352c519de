/** The host calls for the scene that an effect is previewed in, and for recorded clips. */
import * as z from 'zod/mini';
import { pathPayload, workspaceCall } from './call';
import type { PreviewSetup } from './preview-setup';

/** With absolute references. */
const setupText = z.string().check(z.maxLength(2 ** 20));

/** What an export's request has when it is of a clip. */
export const clipPayload = { target: z.literal('clip'), base64: z.string(), summary: z.string(), setup: setupText };

export const previewCalls = {
  /** Of a preset, or of an effect that was opened or saved. The files that it names may then be read. */
  readSetup: workspaceCall(pathPayload).gives<PreviewSetup>(),
  /** It may name only files that can be read. */
  saveSetup: workspaceCall(z.strictObject({ effectPath: pathPayload, setup: setupText })).gives<void>(),
};
