import { expect, it } from 'vitest';
import { graphicsFlags, softwareRenderingFlags } from '../../../main/server/graphics-flags';
import { folderWith } from '../../support/effect-files';

const forcesSoftware = (flags: string[]) => flags.some((flag) => flag.endsWith('=swiftshader'));

it.each(['null', 'dri/card0'])('forces software rendering on Linux when the only device is %s', (device) => {
  expect(graphicsFlags('linux', folderWith({ [device]: '' })())).toEqual(softwareRenderingFlags);
});

it.each(['dri/renderD128', 'nvidiactl', 'dxg'])('leaves the GPU behind %s in use', (device) => {
  expect(forcesSoftware(graphicsFlags('linux', folderWith({ [device]: '' })()))).toBe(false);
});

it.each(['win32', 'darwin'] as const)('permits software rendering on %s without forcing it', (platform) => {
  const flags = graphicsFlags(platform, folderWith()());
  expect(flags).toContain('--enable-unsafe-swiftshader');
  expect(forcesSoftware(flags)).toBe(false);
});
