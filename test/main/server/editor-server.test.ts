import { existsSync, readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { serveEditor } from '../../../main/server/editor-server';
import { effectText, folderWith, whitePng } from '../../support/effect-files';
import { temporaryFolder } from '../../support/environment';

const at = folderWith({
  'a.vfx': effectText('A', 'used.png'),
  'b.vfx': effectText('B'),
  'used.png': whitePng,
  'other.png': whitePng,
  'notes.txt': '',
  'sub/c.vfx': '',
  '.hidden/d.vfx': '',
});
const site = await serveEditor(at('a.vfx'), temporaryFolder());
afterAll(() => site.close());

const post = (url: string | URL, payload: unknown = null, headers = {}) =>
  fetch(url, { method: 'POST', body: JSON.stringify(payload), headers });
const call = (route: string, payload?: unknown) => post(`${site.url}host/${route}`, payload);
const chooseUrl = new URL('choose', await (await call('chooser-url')).json());
const choose = async (request: object) => {
  const response = await post(chooseUrl, { folder: at(), ...request });
  return response.ok ? response.json() : response.text();
};

it('gives the page the launch file and its images, and no others', async () => {
  expect(await (await call('launchFile')).json()).toMatchObject({
    path: at('a.vfx'),
    text: effectText('A', 'used.png'),
  });
  expect(Buffer.from(await (await call('readAsset', at('used.png'))).arrayBuffer())).toEqual(whitePng);
  expect(await (await call('readAsset', at('other.png'))).text()).toContain('no opened effect refers to it');
});

it("lets only the chooser's origin list folders and allow files", async () => {
  const request = { purpose: 'image', folder: at(), name: at('other.png') };
  expect((await post(chooseUrl, request, { origin: site.origin })).status).toBe(403);
  expect((await call('shell/host/chooser/choose', request)).status).toBe(404);
  expect((await call('readAsset', at('other.png'))).status).toBe(400);
  expect((await post(chooseUrl, request, { origin: chooseUrl.origin })).status).toBe(200);
  expect((await call('readAsset', at('other.png'))).status).toBe(200);
});

it('lists folders and the files that suit the purpose', async () => {
  const names = async (purpose: string) => (await choose({ purpose, name: '.' })).listing.entries.map((e) => e.name);
  expect(await names('open')).toEqual(['..', 'sub', 'a.vfx', 'b.vfx']);
  expect(await names('image')).toEqual(['..', 'sub', 'other.png', 'used.png']);
});

it('says why a typed name cannot be used', async () => {
  expect(await choose({ purpose: 'image', name: 'notes.txt' })).toContain('does not end in .png');
  expect(await choose({ purpose: 'image', name: 'absent.png' })).toContain('there is no such file');
  expect(await choose({ purpose: 'save', name: 'absent/a' })).toContain('its folder does not exist');
});

it('adds .vfx to a name, and asks before replacing', async () => {
  expect(await choose({ purpose: 'save', name: 'b' })).toEqual({ wouldReplace: at('b.vfx') });
  expect((await call('save', { path: at('b.vfx'), text: 'new' })).status).toBe(400);
  expect(await choose({ purpose: 'save', name: 'b', replace: true })).toEqual({ chosen: { path: at('b.vfx') } });
  await call('save', { path: at('b.vfx'), text: 'new' });
  expect(readFileSync(at('b.vfx'), 'utf8')).toBe('new');
});

it("takes a sequence's name for that of its atlas, and asks nothing about a picture that it will not write", async () => {
  for (const name of ['used', 'used.png', 'used.json'])
    expect(await choose({ purpose: 'sequence', name })).toEqual({ chosen: { path: at('used.json') } });
});

it('never takes a folder that has gone for the name of a file', async () => {
  const gone = at('sub/gone/deeper');
  const listed = await post(new URL('list', chooseUrl), { purpose: 'save', folder: gone });
  expect((await listed.json()).path).toBe(at('sub'));
  for (const request of [{ folder: at('gone'), name: '' }, { folder: at('gone'), name: '.' }, { name: 'gone/' }])
    expect(await choose({ purpose: 'save', ...request })).toContain('there is no such folder');
});

it("opens a tab's socket only for the editor's own page", async () => {
  const opens = (url: string, origin: string) =>
    new Promise((resolve) => {
      const socket = new WebSocket(url, { origin }).on('error', () => resolve(false));
      socket.on('open', () => (socket.close(), resolve(true)));
    });
  expect(await opens(`${site.url}presence`, site.origin)).toBe(true);
  expect(await opens(`${site.url}presence`, chooseUrl.origin)).toBe(false);
  expect(await opens(`${site.origin}/presence`, site.origin)).toBe(false);
});

it('refuses a malformed request', async () => {
  await choose({ purpose: 'save', name: 'new' });
  expect(await (await call('save', { path: at('new.vfx'), text: 7 })).text()).toContain('malformed "save" request');
  expect(existsSync(at('new.vfx'))).toBe(false);
});
