import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Tools } from '@babylonjs/core/Misc/tools.js';
import { WebRequest } from '@babylonjs/core/Misc/webRequest.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterAll, beforeAll, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { loadEffect, type LoadOptions } from '../../../modules';
import { writeBundle } from '../../../modules/authoring/write-bundle';
import { serializeEffect } from '../../../modules/format/write';
import { effectText, whitePng } from '../../support/effect-files';
import { triangleGltf } from '../../support/models';
import { effectOf } from '../../support/simulation';

const effect = effectOf({ emission: { rateOverTime: 50 }, shape: { shapeType: 'mesh', mesh: 'art/m.gltf' } });
const model = triangleGltf({}, 'data.bin');
const files: Record<string, Buffer> = {
  '/a.vfx': Buffer.from(serializeEffect(effect)),
  '/art/m.gltf': Buffer.from(model.text),
  '/art/data.bin': model.buffer,
  '/fx/b.vfx': Buffer.from(effectText('B', '../art/white.png')),
  '/art/white.png': whitePng,
};
const asked: string[] = [];
const headers: IncomingHttpHeaders[] = [];
/** Requests for these paths get no answer until a test gives one. */
const held = new Map<string, ServerResponse | undefined>();
const server = createServer((request, response) => {
  const url = request.url!;
  const [path] = url.split('?');
  asked.push(url);
  headers.push(request.headers);
  const mebibyte = Buffer.alloc(2 ** 20);
  const flood = () => response.destroyed || response.write(mebibyte, flood);
  if (path.includes('endless')) flood();
  else if (held.has(path)) held.set(path, response);
  else if (path === '/moved.vfx') response.writeHead(302, { location: '/fx/b.vfx' }).end();
  else response.writeHead(path in files ? 200 : 404).end(files[path]);
});
const origin = () => `http://127.0.0.1:${(server.address() as any).port}`;
const engine = new NullEngine();
let scene: Scene;
const load = (name: string, options?: LoadOptions) => loadEffect(`${origin()}/${name}`, scene, options);
const textured = (...textures: string[]) => JSON.parse(effectText('B', ...textures));
const loadTextured = (textures: string[], options?: LoadOptions) =>
  loadEffect(textured(...textures), scene, { rootUrl: origin(), ...options });

beforeEach(() => {
  scene = new Scene(engine);
  asked.length = headers.length = 0;
  held.clear();
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close().closeAllConnections());

it('loads a bundle in one request, whatever it is called, and plays the particles of its source', async () => {
  const particlesOf = async (name: string) => {
    const prefab = await load(name);
    const instance = prefab.instantiate();
    instance.seek(1);
    return { warnings: prefab.warnings, systems: await instance.read() };
  };
  files['/asset-3f9a'] = Buffer.from((await writeBundle(effect, async (reference) => files[`/${reference}`])).bytes);
  const bundled = await particlesOf('asset-3f9a');
  expect(asked).toEqual(['/asset-3f9a']);
  expect(bundled).toMatchObject({ warnings: [], systems: [{ alive: 50 }] });
  expect(bundled).toEqual(await particlesOf('a.vfx'));
});

it('stops a download at the limit', async () => {
  await expect(load('endless.vfxb')).rejects.toThrow(
    'endless.vfxb: could not be loaded: it is larger than the limit of 256 MiB.',
  );
});

it("stops a texture's download at its limit", async () => {
  expect((await loadTextured(['endless.png'])).warnings[0].message).toContain('larger than the limit of 64 MiB');
});

it.each(['signal', 'rootUrl', 'resolveUrl'])('refuses a %s of the wrong kind', async (name) => {
  await expect(load('a.vfx', { [name]: 3 })).rejects.toThrow(
    new RegExp(`loadEffect.${name}: expected an? .* found 3`),
  );
});

describe('a source', () => {
  it('may be the bytes of a file or a bundle, parsed JSON, or the effect of a prefab', async () => {
    const { bytes } = await writeBundle(effect, async (reference) => files[`/${reference}`]);
    const padded = Buffer.concat([Buffer.alloc(3), files['/a.vfx']]).subarray(3);
    const view = new DataView(padded.buffer, padded.byteOffset, padded.length);
    const expected = (await load('a.vfx')).effect;
    for (const source of [bytes, bytes.slice().buffer, padded, view, JSON.parse(String(padded)), expected]) {
      const { effect, warnings } = await loadEffect(source, scene, { rootUrl: new URL(origin()) });
      expect([effect.systems[0].emission, warnings]).toEqual([expected.systems[0].emission, []]);
    }
  });

  it.each([
    [{}, 'loadEffect: format: this is not a Kunai effect'],
    [undefined, 'loadEffect: format: this is not a Kunai effect'],
    [{ format: 'kunai-vfx', version: 1, systems: [{ main: { loop: 3 } }] }, 'loadEffect: systems[0].main.loop: '],
    [new Uint8Array(), 'loadEffect: the file is empty.'],
    [new Uint8Array(9 * 2 ** 20), 'loadEffect: the file is larger than the limit of 8 MiB.'],
  ])('is checked as a file is (%#)', async (source: any, message) => {
    await expect(loadEffect(source, scene)).rejects.toThrow(message);
  });

  it('has its files beside where it was redirected to', async () => {
    await load('moved.vfx');
    expect(asked).toEqual(['/moved.vfx', '/fx/b.vfx', '/art/white.png']);
  });
});

describe('a URL', () => {
  it('goes through the resolver, which may take its time', async () => {
    const calls: unknown[] = [];
    const resolveUrl = async (url: string, path?: string) => (calls.push(path), `${url}?signed`);
    expect((await load('a.vfx', { resolveUrl })).warnings).toEqual([]);
    expect(calls).toEqual([undefined, 'art/m.gltf', 'art/data.bin']);
    expect(asked).toEqual(['/a.vfx?signed', '/art/m.gltf?signed', '/art/data.bin?signed']);
  });

  it("gives a resolver's error as the cause", async () => {
    const resolveUrl = () => Promise.reject(new Error('not signed in'));
    await expect(load('a.vfx', { resolveUrl })).rejects.toThrow('a.vfx: could not be loaded: not signed in.');
    expect((await loadTextured(['a.png'], { resolveUrl })).warnings[0].message).toContain('a.png: not signed in');
  });

  function hook(hooks: { BaseUrl: string; PreprocessUrl?: (url: string) => string }) {
    const { BaseUrl, PreprocessUrl } = Tools;
    Object.assign(Tools, hooks);
    onTestFinished(() => {
      Object.assign(Tools, { BaseUrl, PreprocessUrl });
      Object.assign(WebRequest, { CustomRequestHeaders: {}, CustomRequestModifiers: [] });
    });
  }

  it("goes through each of Babylon's hooks once, in the form that the game gave", async () => {
    const seen: string[] = [];
    hook({ BaseUrl: `${origin()}/`, PreprocessUrl: (url) => (seen.push(url), `${url}?v=2`) });
    WebRequest.CustomRequestHeaders.Player = 'one';
    WebRequest.CustomRequestModifiers.push((request, url) => (request.setRequestHeader('Level', '3'), `${url}&m`));
    await loadEffect('fx/b.vfx', scene);
    expect(seen).toEqual(['fx/b.vfx', 'art/white.png']);
    await load('fx/b.vfx');
    expect(asked).toEqual(['/fx/b.vfx?v=2&m', '/art/white.png?v=2&m', '/fx/b.vfx?v=2&m']);
    expect(headers).toMatchObject(Array(3).fill({ player: 'one', level: '3' }));
  });

  it.each([undefined, '/', 'fx', '../..', 'ORIGIN'])('stays on its host, from a root of %s', async (root) => {
    hook({ BaseUrl: origin() });
    const [urls, elsewhere] = [[] as string[], 'elsewhere.invalid/a.png'];
    // Nothing is sent to what an effect names.
    WebRequest.CustomRequestModifiers.push((_, url) => (urls.push(url), `${origin()}/art/white.png`));
    const starts = ['//', '.', '@', ':', 'https://', '../..//', './/', 'a/..//', '\\\\', '/\\', '%2f%2f', '\t//'];
    const rootUrl = root === 'ORIGIN' ? origin() : root === '/' ? `${origin()}/fx/` : root;
    const loads = starts.map((start) => loadTextured([start + elsewhere], { rootUrl }));
    await Promise.allSettled(loads);
    expect(urls.length).toBeGreaterThan(7);
    expect(urls.map((url) => new URL(url).origin)).toEqual(urls.map(() => origin()));
  });
});

describe('a file', () => {
  it('is asked for once while any prefab holds it, and anew after the last', async () => {
    const prefabs = [...(await Promise.all([load('a.vfx'), load('a.vfx')])), await load('a.vfx')];
    const count = () => asked.filter((url) => url.startsWith('/art/')).length;
    prefabs.shift()!.dispose();
    prefabs.push(await load('a.vfx'));
    expect(count()).toBe(2);
    for (const prefab of prefabs) prefab.dispose();
    expect([(await load('a.vfx')).warnings, count()]).toEqual([[], 4]);
  });

  it.each([undefined, Buffer.from('junk')])('is tried again after it came as %s', async (first) => {
    delete files['/late.png'];
    if (first) files['/late.png'] = first;
    expect((await loadTextured(['late.png'])).warnings).toHaveLength(1);
    files['/late.png'] = whitePng;
    expect((await loadTextured(['late.png'])).warnings).toEqual([]);
  });

  it('is not mistaken for a model of the same text whose buffer differs', async () => {
    const doubled = Buffer.from(new Float32Array(new Uint8Array(model.buffer).buffer).map((value) => 2 * value).buffer);
    Object.assign(files, {
      '/big/a.vfx': files['/a.vfx'],
      '/big/art/m.gltf': files['/art/m.gltf'],
      '/big/art/data.bin': doubled,
    });
    const places = [];
    for (const prefab of [await load('a.vfx'), await load('big/a.vfx')]) {
      const instance = prefab.instantiate();
      instance.seek(0.1);
      places.push((await instance.read())[0].particles[0].position[1]);
    }
    expect(places[1]).toBeCloseTo(2 * places[0]);
  });
});

describe('a signal', () => {
  async function requestFor(path: string) {
    await expect.poll(() => held.get(path), { interval: 5 }).toBeDefined();
    return held.get(path)!;
  }

  it('that has fired stops a load before any request', async () => {
    await expect(load('a.vfx', { signal: AbortSignal.abort('left') })).rejects.toBe('left');
    expect(asked).toEqual([]);
  });

  it.each(['/fx/b.vfx', '/art/white.png'])('rejects at once, and cancels the request for %s', async (path) => {
    held.set(path, undefined);
    const leaving = new AbortController();
    const loading = load('fx/b.vfx', { signal: leaving.signal });
    const closed = once(await requestFor(path), 'close');
    leaving.abort();
    await expect(loading).rejects.toMatchObject({ name: 'AbortError' });
    await closed;
    expect(scene.textures).toEqual([]);
  });

  it('frees what had come, and leaves a request that another load shares', async () => {
    held.set('/slow.png', undefined);
    const leaving = new AbortController();
    const left = loadTextured(['art/white.png', 'slow.png'], { signal: leaving.signal });
    const stayed = loadTextured(['slow.png']);
    const response = await requestFor('/slow.png');
    await expect.poll(() => scene.textures.length, { interval: 5 }).toBe(1);
    leaving.abort();
    await expect(left).rejects.toThrow();
    expect(scene.textures).toEqual([]);
    response.end(whitePng);
    const prefab = await stayed;
    expect([prefab.warnings, asked.toSorted()]).toEqual([[], ['/art/white.png', '/slow.png']]);
    prefab.dispose();
    expect(scene.textures).toEqual([]);
  });

  it('does nothing to a prefab that has loaded', async () => {
    const leaving = new AbortController();
    await load('fx/b.vfx', { signal: leaving.signal });
    leaving.abort();
    expect(scene.textures).toHaveLength(1);
  });
});
