import { z } from 'zod';
import type { Host } from './host-api';

export type HostCall = Exclude<keyof Host, 'onEvent'>;
export type HostPayload<Call extends HostCall> = Parameters<Host[Call]>[0];

/** The machine's side of each call. */
export type HostHandlers = Pick<Host, HostCall>;

export const pathPayload = z.string().min(1).max(32_768);
const nothing = z.undefined();

const payloads: { [Call in HostCall]: z.ZodType<HostPayload<Call>> } = {
  launchFile: nothing,
  open: nothing,
  chooseSavePath: z.string(),
  save: z.strictObject({ path: pathPayload, text: z.string() }),
  chooseImage: nothing,
  chooseModel: nothing,
  readAsset: pathPayload,
  confirmUnsaved: z.string(),
  showDocumentState: z.strictObject({ name: z.string(), unsaved: z.boolean() }),
  close: nothing,
};

export const hostCalls = Object.keys(payloads) as HostCall[];

/** Checks what the page sent with a call. */
export function parsePayload<Call extends HostCall>(call: Call, payload: unknown): HostPayload<Call> {
  const result = payloads[call].safeParse(payload);
  if (!result.success) throw new Error(`The editor sent a malformed "${call}" request.`);
  return result.data;
}
