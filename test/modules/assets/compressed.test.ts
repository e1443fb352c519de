import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Surface } from '../../../modules/assets/assets';
import { decodeImage } from '../../../modules/assets/images/decode-image';
import { loadModel } from '../../../modules/babylon/models/load-model';
import { compressed } from '../../support/compressed';
import { projectFolder } from '../../support/environment';
import { areaOf, extent, woundLikeBabylon } from '../../support/models';
import { expectClose } from '../../support/simulation';

function patched(name: string, at: number, bytes: number[]) {
  const file = compressed(name);
  file.set(bytes, at);
  return file;
}

describe('KTX2', () => {
  it.each([
    ['etc1s.ktx2', 8, true],
    ['uastc.ktx2', 4, true],
    ['zstd.ktx2', 4, true],
    ['opaque-upward.ktx2', 8, false],
  ])('reads %s upright, within %d levels of its source on average', async (name, most, hasAlpha) => {
    const [source, image] = [await decodeImage(compressed('swirl.png')), await decodeImage(compressed(name))];
    expect(image).toMatchObject({ width: 46, height: 30, hasAlpha });
    const errors = [0, 0, 0, 0];
    source.data.forEach((value, i) => {
      errors[i % 4] += Math.abs(image.data[i] - (hasAlpha || i % 4 < 3 ? value : 255)) / (46 * 30);
    });
    expectClose(errors, [0, 0, 0, 0], most);
  });

  const format = compressed('uastc.ktx2').readUInt32LE(48);
  it.each([
    ['it is damaged', compressed('etc1s.ktx2').subarray(0, 60)],
    ['it is damaged', compressed('zstd.ktx2').subarray(0, -10)],
    ['it is damaged', compressed('zstd.ktx2').fill(255, 1000)],
    ['it is damaged', patched('zstd.ktx2', 96, [0, 0, 0, 64])],
    ['it is damaged', patched('zstd.ktx2', 40, [255, 255, 255, 255])],
    ['it is 65582×30 pixels, and the limit is 8192', patched('uastc.ktx2', 22, [1])],
    ['it is a KTX2 cube, array or volume', patched('uastc.ktx2', 36, [6])],
    ['neither ETC1S nor UASTC', patched('uastc.ktx2', format + 12, [1])],
    ['neither BasisLZ nor Zstandard', patched('zstd.ktx2', 44, [3])],
  ])('says that %s', async (cause, bytes) => {
    await expect(decodeImage(bytes)).rejects.toThrow(cause);
  });
});

describe('compressed models', () => {
  const load = (bytes: Uint8Array) => loadModel('a.glb', bytes, () => Promise.reject(new Error('no files')));

  /** Replaces text in the JSON of a `.glb`. */
  function edited(name: string, pattern: RegExp, text: string) {
    const file = compressed(name);
    const end = 20 + file.readUInt32LE(12);
    const json = file.toString('utf8', 20, end).replace(pattern, text);
    const result = Buffer.concat([
      file.subarray(0, 20),
      Buffer.from(json.padEnd((json.length + 3) & ~3)),
      file.subarray(end),
    ]);
    result.writeUInt32LE(result.length, 8);
    result.writeUInt32LE((json.length + 3) & ~3, 12);
    return result;
  }

  it.each(['figure-draco.glb', 'figure-meshopt.glb'])('gives %s the shape and poses of its source', async (name) => {
    const measure = (surface: Surface) => [...extent(surface), areaOf(surface), woundLikeBabylon(surface)];
    const [source, model] = await Promise.all(
      [readFileSync(join(projectFolder, 'assets/models/figure.glb')), compressed(name)].map(load),
    );
    expect(model.clips.map(({ name }) => name)).toEqual(['Idle', 'Walk', 'Hit', 'Rise']);
    expectClose(measure(model.rest), measure(source.rest), 0.005);
    for (const [i, clip] of model.clips.entries())
      expectClose(measure(source.clips[i].poseAt(0.4)), measure(clip.poseAt(0.4)), 0.01);
  });

  it('gives back the UVs that gltfpack leaves to a material to scale', async () => {
    const { positions, uvs } = (await load(compressed('card-meshopt.glb'))).rest;
    const expected = [0, 1, 2, 3].flatMap((i) => [positions[3 * i] / 2, positions[3 * i + 1]]);
    expectClose([...uvs], expected, 0.001);
    expectClose([Math.min(...uvs), Math.max(...uvs)], [0, 1], 0.001);
  });

  const zeroed = (name: string) => {
    const file = compressed(name);
    return file.fill(0, 28 + file.readUInt32LE(12));
  };
  it.each([
    ['its Draco data could not be decoded', zeroed('figure-draco.glb')],
    ['its meshopt data could not be decoded', zeroed('figure-meshopt.glb')],
    ['an unknown mode or filter', edited('figure-meshopt.glb', /OCTAHEDRAL/g, 'octahedral')],
    ['vertices; the limit is 1,000,000', edited('figure-draco.glb', /"count":\d+/g, '"count":1000001')],
    ['bytes of buffers; the limit is', edited('figure-meshopt.glb', /"count":\d+/g, '"count":1000000000')],
  ])('says %s, and then loads a sound file', async (cause, bytes) => {
    await expect(load(bytes)).rejects.toThrow(cause);
    expect((await load(compressed('card-meshopt.glb'))).rest.indices).toHaveLength(6);
  });
});
