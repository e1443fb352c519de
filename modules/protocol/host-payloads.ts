import { z } from 'zod';
import { limits } from '../base/limits';
import { noteKinds } from '../base/report';
import type { Host, OpenedEffect } from './host-api';

/** The machine's side of each call. The preload turns a dropped `File` into its path, which the page cannot forge. */
export interface HostHandlers extends Omit<Host, 'onEvent' | 'openDropped' | 'takeDroppedAsset' | 'readDroppedPrefab'> {
  openDropped(path: string): Promise<OpenedEffect>;
  takeDroppedAsset(path: string): Promise<string>;
  readDroppedPrefab(path: string): Promise<string>;
}

export type HostCall = keyof HostHandlers;
export type HostPayload<Call extends HostCall> = Parameters<HostHandlers[Call]>[0];
type Payloads = { [Call in HostCall]: z.ZodType<HostPayload<Call>> };

export const pathPayload = z.string().min(1).max(32_768);
export const panelSizes = z.record(z.string().max(32), z.number());
const nothing = z.undefined();

const cellSide = z.int().min(1).max(limits.sheetCellSide);
const bakedSheet = z.strictObject({
  layout: z.enum(['sheet', 'sequence']),
  width: cellSide,
  height: cellSide,
  blending: z.enum(['gamma', 'linear']),
  start: z.number(),
  frames: z.int().min(1).max(limits.sheetFrames),
  fps: z.number().positive(),
  loop: z.boolean(),
  pivot: z.strictObject({ x: z.number(), y: z.number() }),
  pixelsPerMeter: z.number().optional(),
  images: z.array(z.string()).max(limits.sheetFrames),
  notes: z.array(z.strictObject({ kind: z.enum(noteKinds), text: z.string(), subjects: z.array(z.string()) })),
});
const exportPlace = { text: z.string(), path: pathPayload, replace: z.boolean().optional() };

/** The calls that need no window, and that the browser's server answers too. */
const workspacePayloads = {
  launchFile: nothing,
  reopen: pathPayload,
  recentFiles: nothing,
  clearRecentFiles: nothing,
  save: z.strictObject({ path: pathPayload, text: z.string(), replaces: z.string().optional() }),
  versionOnDisk: pathPayload,
  readAsset: pathPayload,
  changedAssets: z.array(z.string()),
  copyBorrowedAssets: z.strictObject({ path: pathPayload, assets: z.array(z.string()) }),
  saveImport: pathPayload,
  writeExport: z.union([
    z.strictObject({ ...exportPlace, target: z.enum(['bundle', 'unity']) }),
    z.strictObject({ ...exportPlace, target: z.literal('sheet'), sheet: bakedSheet }),
  ]),
  bundledTextures: nothing,
  presets: nothing,
  openPreset: pathPayload,
  autosave: z.strictObject({
    id: z.uuid(),
    name: z.string(),
    text: z.string(),
    file: z.strictObject({ path: pathPayload, version: z.string() }).optional(),
  }),
  discardAutosave: z.uuid(),
  lostWork: nothing,
  recover: z.uuid(),
  panelSizes: nothing,
  savePanelSizes: panelSizes,
} satisfies Partial<Payloads>;

const payloads: Payloads = {
  ...workspacePayloads,
  open: nothing,
  openDropped: pathPayload,
  chooseSavePath: z.string(),
  chooseExportPath: z.strictObject({ target: z.enum(['bundle', 'sheet', 'unity']), name: z.string() }),
  chooseImage: nothing,
  chooseModel: nothing,
  takeDroppedAsset: pathPayload,
  choosePrefab: nothing,
  readDroppedPrefab: pathPayload,
  confirmUnsaved: z.string(),
  confirmOverwrite: z.string(),
  showDocumentState: z.strictObject({ name: z.string(), unsaved: z.boolean() }),
  close: nothing,
};

export type WorkspaceCall = keyof typeof workspacePayloads;
export const workspaceCalls = Object.keys(workspacePayloads) as WorkspaceCall[];
export const hostCalls = Object.keys(payloads) as HostCall[];

/** Checks what the page sent with a call. */
export function parsePayload<Call extends HostCall>(call: Call, payload: unknown): HostPayload<Call> {
  const result = payloads[call].safeParse(payload);
  if (!result.success) throw new Error(`The editor sent a malformed "${call}" request.`);
  return result.data;
}
