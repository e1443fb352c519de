import { describe, expect, it } from 'vitest';
import { levels, type Picture, routes, square, usePictures } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const draw = usePictures();

function psnr(a: Picture, b: Picture) {
  const squares = a.png.data.reduce((sum, value, i) => sum + (value - b.png.data[i]) ** 2, 0);
  return 10 * Math.log10(255 ** 2 / (squares / (a.png.width * a.png.height * 3)));
}

const smoke = (material: object) => ({
  transform: { position: [0.7, 1.3, 0] },
  main: { startSpeed: 0, startSize: 1.6, startColor: [0.9, 0.9, 0.9, 0.6] },
  emission: { rateOverTime: 0, bursts: [{ count: 40 }] },
  shape: { shapeType: 'sphere', radius: 1 },
  material,
});

describe.each([routes[0], routes[2]])('off screen, on $api from the $backend', (route) => {
  it('draws smoke around a pillar at half resolution within 35 dB of full', async () => {
    const job = {
      ...route,
      size: [160, 160],
      camera: [0.7, 1.6, -4],
      target: [0.7, 1.3, 0],
      fov: 45,
      view: { props: true },
    } as const;
    const full = await draw(smoke({}), job);
    const half = psnr(full, await draw(smoke({ resolutionScale: 0.5 }), job));
    expect(half).toBeGreaterThan(35);
    expect(half).toBeLessThan(Infinity);
  });

  it('composites alpha and additive systems of one layer in their order', async () => {
    const layered = (sortingOrder: number, blend: string, startColor: number[]) =>
      square({
        name: `${sortingOrder}`,
        main: { startColor },
        renderer: { sortingOrder },
        material: { blend, resolutionScale: 0.5 },
      });
    const systems = [
      layered(1, 'additive', [0, 1, 0, 0.25]),
      layered(0, 'alpha', [0, 0, 0, 0.5]),
      layered(-1, 'additive', [1, 0, 0, 0.8]),
    ];
    const picture = await draw(systems, { ...route, background: [0, 0, 1] });
    expectClose(picture.at(40, 40), levels(0.4, 0.25, 0.5), 1);
    expect(picture.at(20, 40)).toEqual([0, 0, 255]);
  });

  it('takes no pattern from a floor that runs into the distance behind it', async () => {
    const near = { transform: { position: [0, 1.6, -3] }, renderer: { maxParticleSize: 10 } };
    const systems = [
      square({ ...near, name: 'Cover', main: { startColor: [0, 0, 0, 1] }, material: { resolutionScale: 1 / 8 } }),
      square({ ...near, material: { texture: '', resolutionScale: 1 / 8 } }),
    ];
    const job = { ...route, size: [160, 160], camera: [0, 1.6, -4], target: [0, 1.6, 0], fov: 45 } as const;
    const pictures = [
      await draw(systems, job),
      await draw(systems, { ...job, raw: false, view: { bloom: 0, toneMapping: 'none' } }),
    ];
    // The floor's far edge is a true silhouette, so this starts below it.
    const [alone, overFloor] = pictures.map(({ png }) => [...png.data.subarray(112 * 160 * 4)]);
    expect(Math.max(...alone.filter((_, i) => i % 4 === 0))).toBeGreaterThan(150);
    expect(Math.max(...alone.map((level, i) => Math.abs(level - overFloor[i])))).toBeLessThanOrEqual(2);
  });

  it('draws a layer in the place of its first system, among those at full resolution', async () => {
    const sheet = (sortingOrder: number, startColor: number[], resolutionScale: number) =>
      square({
        name: `${sortingOrder}`,
        main: { startColor },
        renderer: { sortingOrder },
        material: { resolutionScale },
      });
    const topOf = async (...systems: object[]) => (await draw(systems, route)).at(40, 40);
    const [red, green] = [
      [1, 0, 0, 1],
      [0, 1, 0, 1],
    ];
    expect(await topOf(sheet(2, red, 0.5), sheet(1, green, 1))).toEqual([255, 0, 0]);
    expect(await topOf(sheet(2, red, 0.5), sheet(1, green, 1), sheet(-1, red, 0.5))).toEqual([0, 255, 0]);
  });

  it('counts 20 stacked quads as 20, transparent texels included', async () => {
    const stack = square({ emission: { rateOverTime: 0, bursts: [{ count: 20 }] }, material: { texture: '' } });
    const { overdraw } = await draw(stack, { ...route, view: { overdraw: true } });
    expect(overdraw).toEqual({ peak: 20, mean: (20 * 20 * 20) / (80 * 80) });
    const nothing = await draw({ renderer: { renderMode: 'none' } }, { ...route, view: { overdraw: true } });
    expect(nothing.overdraw).toEqual({ peak: 0, mean: 0 });
  });
});
