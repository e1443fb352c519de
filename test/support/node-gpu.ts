/** WebGPU without a browser, through Dawn. */
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findChromium, findElectron } from '../../main/server/browsers';
import { graphicsFlags, softwareRenderingFlags } from '../../main/server/graphics-flags';
import { adapterOf, withDeviceOf } from '../../modules/authoring/play/device';

export { describeAdapter, isSoftware, requestDevice } from '../../modules/authoring/play/device';

/** Dawn crashes if this is collected while a device lives, and keeps the process alive while it is held. */
let gpu: GPU | undefined;

function findSoftwareDriver(): string | undefined {
  const folders = [findElectron(), findChromium()].flatMap((path) => (path ? dirname(path) : []));
  return [...folders, '/usr/lib/chromium', '/opt/google/chrome']
    .map((folder) => join(folder, 'vk_swiftshader_icd.json'))
    .find(existsSync);
}

/** A real GPU if there is one, else the software driver that comes with Electron and Chromium. */
export async function requestAdapter(): Promise<{ gpu: GPU; adapter: GPUAdapter }> {
  const dawn = await import('webgpu');
  const driver = findSoftwareDriver();
  if (driver && graphicsFlags() === softwareRenderingFlags) {
    // With no GPU, other drivers and Mesa's device chooser would only complain on stderr.
    process.env.VK_ICD_FILENAMES ??= driver;
    process.env.NODEVICE_SELECT ??= '1';
  } else if (driver) process.env.VK_ADD_DRIVER_FILES ??= driver;
  gpu ??= dawn.create([]);
  return { gpu, adapter: await adapterOf(gpu) };
}

export async function withDevice<T>(work: (device: GPUDevice) => Promise<T>): Promise<T> {
  return withDeviceOf((await requestAdapter()).adapter, work).finally(() => (gpu = undefined));
}
