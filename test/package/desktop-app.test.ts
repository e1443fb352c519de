import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { PNG } from 'pngjs';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findElectron, rootFlags } from '../../main/server/browsers';
import { countPixels } from '../e2e/editor-page';
import { effectText, folderWith } from '../support/effect-files';
import { hasElectron, projectFolder, temporaryFolder } from '../support/environment';
import { attachToEditor, debuggingFlag } from './running-editor';

const run = promisify(execFile);

describe.skipIf(!hasElectron || process.platform !== 'linux')('the unpacked app (Linux)', () => {
  const release = temporaryFolder();
  const at = (path: string) =>
    join(
      release,
      readdirSync(release).find((name) => name.endsWith('unpacked'))!,
      path,
    );

  beforeAll(async () => {
    const electron = findElectron()!;
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    const { stdout: version } = await run(electron, ['-p', 'process.versions.electron'], { env });
    const settings = [
      `electronDist=${dirname(electron)}`,
      `electronVersion=${version.trim()}`,
      `directories.output=${release}`,
    ];
    await run('npx', ['electron-builder', '--linux', 'dir', ...settings.map((setting) => `-c.${setting}`)], {
      cwd: projectFolder,
    });
  });

  it('has hardened fuses', async () => {
    const wire = await getCurrentFuseWire(at('kunai'));
    const isOn = (fuse: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[fuse]]) === '1';
    const wanted = {
      RunAsNode: false,
      EnableNodeOptionsEnvironmentVariable: false,
      EnableNodeCliInspectArguments: false,
      GrantFileProtocolExtraPrivileges: false,
      OnlyLoadAppFromAsar: true,
      EnableEmbeddedAsarIntegrityValidation: true,
    };
    expect(Object.fromEntries(Object.keys(wanted).map((fuse: any) => [fuse, isOn(fuse)]))).toEqual(wanted);
  });

  it('carries its icon and licences, and no packages or command line', () => {
    const files = listPackage(at('resources/app.asar'), { isPack: false });
    expect(files).toContain('/assets/icons/256x256.png');
    expect(files.filter((path) => /node_modules|cli\.js/.test(path))).toEqual([]);
    expect(readdirSync(at('resources/licenses'))).toEqual(['Inter.txt', 'decoders.txt', 'main-process.md', 'pages.md']);
  });

  it('opens the file that it is given and then plays a preset, and asks the network for nothing', async () => {
    const requests: string[] = [];
    const deadEnd = createServer((socket) =>
      socket.once('data', (text) => (requests.push(String(text)), socket.destroy())),
    );
    await once(deadEnd.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void deadEnd.close());
    const offline = [
      `--proxy-server=127.0.0.1:${(deadEnd.address() as AddressInfo).port}`,
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ];
    const file = folderWith({ 'my sparks.vfx': effectText('Sparks') })('my sparks.vfx');
    const { page, errors, alive } = await attachToEditor(at('kunai'), [...rootFlags, ...offline, debuggingFlag, file]);
    await expect.poll(() => page.locator('.document').getAttribute('title')).toBe(file);

    await page.getByRole('button', { name: 'Presets', exact: true }).click();
    await page.getByRole('button', { name: 'Campfire' }).locator('img').click();
    await expect.poll(() => page.locator('.document').textContent()).toMatch(/campfire/i);
    await expect.poll(alive).toBeGreaterThan(20);
    const flames = async () => {
      const url = await page.locator('.picture canvas').evaluate((canvas: any) => canvas.toDataURL());
      const picture = PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
      return countPixels(picture, (r, g, b) => r > 200 && g > 80 && r > b + 80);
    };
    await expect.poll(flames).toBeGreaterThan(100);
    const earlier = await flames();
    await expect.poll(flames).not.toBe(earlier);

    expect(await page.getByText('not loaded').count()).toBe(0);
    expect({ errors, requests }).toEqual({ errors: [], requests: [] });
  });
});
