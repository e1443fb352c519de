import { once } from 'node:events';
import { createServer } from 'node:http';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Scene } from '@babylonjs/core/scene.js';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { loadEffect } from '../../../modules';
import { writeBundle } from '../../../modules/authoring/write-bundle';
import { serializeEffect } from '../../../modules/format/write';
import { triangleGltf } from '../../support/models';
import { effectOf } from '../../support/simulation';

const effect = effectOf({ emission: { rateOverTime: 50 }, shape: { shapeType: 'mesh', mesh: 'art/m.gltf' } });
const model = triangleGltf({}, 'data.bin');
const files: Record<string, Buffer> = {
  '/a.vfx': Buffer.from(serializeEffect(effect)),
  '/art/m.gltf': Buffer.from(model.text),
  '/art/data.bin': model.buffer,
};
const asked: string[] = [];
const server = createServer(({ url }, response) => {
  asked.push(url!);
  const mebibyte = Buffer.alloc(2 ** 20);
  const flood = () => response.destroyed || response.write(mebibyte, flood);
  if (url === '/endless.vfxb') flood();
  else response.end(files[url!]);
});
const scene = new Scene(new NullEngine());
const load = (name: string) => loadEffect(`http://127.0.0.1:${(server.address() as any).port}/${name}`, scene);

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
