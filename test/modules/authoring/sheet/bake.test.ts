import { PNG } from 'pngjs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Capturer } from '../../../../main/server/capture/capturer';
import { type SheetFlags, sheetOptionsOf } from '../../../../main/cli/commands/sheet-options';
import { folderWith } from '../../../support/effect-files';
import { distFolder } from '../../../support/environment';
import { levels, routes, square } from '../../../support/pictures';
import { effectOf, expectClose, mean } from '../../../support/simulation';

let capturer: Capturer;
beforeAll(async () => void (capturer = await Capturer.start(distFolder)));
afterAll(() => capturer.close());

const side = 32;
const fileAt = folderWith({ 'chip.obj': 'v 0 0 0\nv 0.001 0 0\nv 0 0.001 0\nf 1 2 3\n' });

async function bake(systems: object | object[], flags: SheetFlags = {}, top: object = {}) {
  const sheet = sheetOptionsOf({ size: [side, side], sequence: true, view: 'front', frames: 1, ...flags });
  const baked = await capturer.bake({ effect: effectOf(systems, top), sheet, api: flags.api ?? 'webgl2' }, '/a.vfx');
  const pictures = baked.images.map((image) => PNG.sync.read(Buffer.from(image, 'base64')));
  const at = (x: number, y: number, frame = 0) => {
    const start = 4 * (Math.floor(y) * pictures[frame].width + Math.floor(x));
    return [...pictures[frame].data.subarray(start, start + 4)];
  };
  const alphas = pictures.map(({ data }) => [...data.filter((_, i) => i % 4 === 3)]);
  return { ...baked, at, alphas, middle: at(side / 2, side / 2) };
}

const colored = (startColor: number[], material: object = {}, rest: object = {}) =>
  square({ main: { startColor }, material, ...rest });

describe.each(routes)('on $api with the $backend', ({ api, backend }) => {
  it('white at half alpha is straight, the right way up, and clear all round', async () => {
    const red = colored([1, 0, 0, 1], {}, { backend, transform: { position: [2, 2, 0] } });
    const { at, pivot, pixelsPerMeter } = await bake([colored([1, 1, 1, 0.5], {}, { backend }), red], { api });
    const [x, y] = [pivot.x * side, pivot.y * side];
    expectClose(at(x, y), [255, 255, 255, 128], 1);
    expect(at(x + 2 * pixelsPerMeter!, y - 2 * pixelsPerMeter!)).toEqual([255, 0, 0, 255]);
    expect([at(4, 4)[3], at(side - 4, side - 4)[3]]).toEqual([0, 0]);
  });
});

it('lays a decal flat, since a sheet has no ground, and says so', async () => {
  const decal = colored([1, 0, 0, 1], { softDistance: 0.5 }, { renderer: { renderMode: 'decal' } });
  const { middle, alphas, pixelsPerMeter, notes } = await bake(decal, { view: 'top' });
  expect(middle).toEqual([255, 0, 0, 255]);
  expect((mean(alphas[0]) / 255) * (side / pixelsPerMeter!) ** 2).toBeCloseTo(4, 0);
  expect(JSON.stringify(notes)).toContain('Decal: a sheet has no ground');
});

describe('colour and alpha', () => {
  it.each([
    ['a dark colour', [0.2, 0.4, 0.6, 0.25], {}, [51, 102, 153, 64]],
    ['black smoke', [0, 0, 0, 0.75], {}, [0, 0, 0, 191]],
    ['a soft particle', [1, 1, 1, 0.5], { softDistance: 1 }, [255, 255, 255, 128]],
    ['one that is drawn off screen', [1, 1, 1, 0.5], { resolutionScale: 0.25 }, [255, 255, 255, 128]],
    ['an opaque one', [0.2, 0.4, 0.6, 1], { blend: 'opaque' }, [51, 102, 153, 255]],
    ['added light', [0.6, 0.3, 0, 1], { blend: 'additive' }, [255, 128, 0, 153]],
    ['HDR light', [1, 0, 0, 1], { blend: 'additive', intensity: 5 }, [...levels(1, 0.375, 0.375), 255]],
    ['a ramp', [1, 1, 1, 1], { ramp: { color: [0.2, 0.4, 0.6, 0.25] } }, [51, 102, 153, 64]],
    ['a contact glow, with nothing to touch', [1, 0, 0, 1], { contact: { width: 1 } }, [255, 0, 0, 255]],
    ['a shadow', [0, 0, 0, 0.5], { blend: 'multiply' }, [0, 0, 0, 128]],
  ])('of %s', async (_, color, material, expected) => {
    expectClose((await bake(colored(color, material))).middle, expected, 1);
  });

  it('of light for an engine that blends in linear space', async () => {
    const { middle } = await bake(colored([1, 0, 0, 0.25], { blend: 'additive' }), { blending: 'linear' });
    expectClose(middle, [255, 0, 0, 64], 1);
  });

  it('of light behind thin smoke, which dims it only by its alpha', async () => {
    const smoke = colored([0, 0, 0, 0.1], {}, { renderer: { sortingOrder: 1 } });
    const { middle } = await bake([colored([1, 0, 0, 0.05], { blend: 'additive' }), smoke]);
    expectClose(middle, [255, 0, 0, levels(0.05 * 0.9)[0]], 1);
  });

  it('of clear texels at an edge, which take the colour beside them', async () => {
    const { at } = await bake(colored([0, 1, 0, 1]), { zoom: 0.5 });
    const edge = [...Array(side).keys()].find((x) => at(x, side / 2)[3] > 0)!;
    expect(at(edge - 1, side / 2)).toEqual([0, 255, 0, 0]);
  });

  it('of a dissolving mesh, which is solid until it goes', async () => {
    const amount = { curve: [0, 1].map((time) => ({ time, value: time })) };
    const { alphas } = await bake([], { frames: 4 }, { meshes: [{ dissolve: { amount } }] });
    const covered = alphas.map(mean);
    expect(alphas[0][(side * (side + 1)) / 2]).toBe(255);
    expect(covered).toEqual(covered.toSorted((a, b) => b - a));
    expect(covered[3]).toBeLessThan(0.7 * covered[0]);
  });

  it('leaves out distortion, and says so', async () => {
    const { middle, notes } = await bake([
      colored([1, 1, 1, 0.5]),
      square({ name: 'Heat', material: { blend: 'distortion' } }),
    ]);
    expectClose(middle, [255, 255, 255, 128], 1);
    expect(notes).toMatchObject([{ kind: 'left out', subjects: ['Heat'] }]);
  });
});

describe('time and camera', () => {
  const shot = square({
    main: { loop: false, startLifetime: 0.5, startSize: 1, stopAction: 'destroy' },
    velocityOverLifetime: { x: 12 },
    transform: { position: [100, 0, 0] },
  });

  it('covers all that is visible, from one steady camera that it just fits', async () => {
    const { frames, fps, alphas, loop, pivot, pixelsPerMeter } = await bake(shot, { frames: undefined });
    expect([frames, fps, loop]).toEqual([15, 30, false]);
    const scale = pixelsPerMeter!;
    expect(6.6 * scale).toBeGreaterThan(0.88 * side);
    for (const [frame, alpha] of alphas.entries()) {
      const sum = alpha.reduce((total, value) => total + value);
      const x = alpha.reduce((total, value, i) => total + value * ((i % side) + 0.5), 0) / sum;
      expectClose([x], [pivot.x * side + (100 + 0.4 * frame) * scale], 0.3);
      expectClose([Math.sqrt(sum / 255)], [scale], 0.5);
    }
  });

  it('finds stretched quads that reach far beyond their particles', async () => {
    const streak = square({ main: { startSize: 0.5 }, renderer: { renderMode: 'stretch', lengthScale: 20 } });
    const { pixelsPerMeter } = await bake(streak);
    expectClose([10 * pixelsPerMeter!], [0.94 * side], 0.06 * side);
  });

  it('zooms in on the body of the effect, and crops a stray spark', async () => {
    const spark = square({ main: { startSize: 0.2 }, transform: { position: [0, 9, 0] } });
    const { alphas, pixelsPerMeter } = await bake([square(), spark], { zoom: 4 });
    expectClose([Math.sqrt(mean(alphas[0]) / 255) * side], [2 * pixelsPerMeter!], 0.5);
    expect(pixelsPerMeter).toBeGreaterThan(side / 3);
  });

  it('fits mesh particles by the size of their model', async () => {
    const chip = square({ main: { startSize: 1000 }, renderer: { renderMode: 'mesh', model: fileAt('chip.obj') } });
    expectClose([(await bake(chip)).pixelsPerMeter!], [0.94 * side], 0.06 * side);
  });

  it('looks from a given camera in perspective', async () => {
    const { alphas } = await bake(square(), { camera: [0, 0, -4], target: [0, 0, 0], fov: 90 });
    expect(mean(alphas[0])).toBe(255 / 16);
  });

  it('loops with no greater a change at the seam than elsewhere', async () => {
    const drift = {
      main: { startLifetime: 1.5, startSpeed: 0.5 },
      emission: { rateOverTime: 6 },
      shape: { shapeType: 'sphere' },
    };
    const changes = async (flags: SheetFlags) => {
      const { alphas } = await bake(drift, { frames: 24, duration: 1, start: 2, ...flags });
      return alphas.map((alpha, i) => mean(alpha.map((value, at) => Math.abs(value - alphas.at(i - 1)![at]))));
    };
    const [[seam, ...rest], [cut, ...others]] = [await changes({}), await changes({ loop: false })];
    expect(seam).toBeLessThan(Math.max(...rest));
    expect(Math.max(...rest)).toBeLessThan(cut / 2);
    expect(cut).toBeGreaterThan(2 * Math.max(...others));
  });

  it('says when there is nothing to see', async () => {
    await expect(bake(shot, { start: 1, duration: 0.1 })).rejects.toThrow('Nothing of the effect is visible');
  });
});
