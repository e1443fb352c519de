import { describe, expect, it } from 'vitest';
import { mostCroppedParticles } from '../../../modules/compiler/may-crop';
import { ramp } from '../../../modules/fields/values';
import { folderWith } from '../../support/effect-files';
import { pngOf, routes, square, usePictures } from '../../support/pictures';

const clear = [0, 0, 0, 0];
const inDisc = (x: number, y: number, [cx, cy, radius]: number[]) => Math.hypot(x + 0.5 - cx, y + 0.5 - cy) < radius;
/** Hard-edged and off centre, so that a wrong side or too small a margin shows. */
const blob = (inside: number[], outside: number[], options?: object) =>
  pngOf(64, 64, (x, y) => (inDisc(x, y, [22, 18, 11]) ? inside : outside), options);
/** Each frame has its disc in another place. */
const sheetOf = (side: number, tiles: number) =>
  pngOf(side, side, (x, y) => {
    const tile = side / tiles;
    const turn = 2.4 * (Math.floor(x / tile) + tiles * Math.floor(y / tile));
    const disc = [0.5 + 0.25 * Math.cos(turn), 0.5 + 0.25 * Math.sin(turn), 0.15].map((share) => share * tile);
    return inDisc(x % tile, y % tile, disc) ? [255, 255, 255, 255] : clear;
  });

const path = folderWith({
  'blob.png': blob([255, 160, 60, 255], clear),
  'on-black.png': blob([255, 160, 60, 255], [0, 0, 0, 255], { colorType: 2 }),
  'solid-alpha.png': blob([255, 160, 60, 255], [0, 0, 0, 255]),
  'halo.png': pngOf(64, 64, (x, y) => [inDisc(x, y, [40, 40, 14]) ? 200 : 0, 0, 0, 255 * +inDisc(x, y, [24, 24, 8])]),
  'faint.png': pngOf(64, 64, (x, y) => [255, 255, 255, inDisc(x, y, [32, 32, 8]) ? 255 : +inDisc(x, y, [32, 32, 20])]),
  'diamond.png': pngOf(256, 256, (x, y) => [255, 255, 255, 255 * +(Math.abs(x - 127.5) + Math.abs(y - 127.5) < 64)]),
  'wide.png': pngOf(1100, 50, (x, y) => [255, 255, 255, 255 * +inDisc(x / 22, y, [20, 30, 9])]),
  'sheet.png': sheetOf(192, 3),
  'uneven-sheet.png': sheetOf(198, 3),
  'long-sheet.png': sheetOf(576, 9),
});
const drawIn = usePictures();

type Settings = Record<string, any>;
type Job = Parameters<typeof drawIn>[1];

/** A metre at the origin is 20 pixels. With `isPlain`, the systems have a capacity at which they keep their quads. */
function draw(systems: Settings[], job: Job, isPlain = false) {
  const maxParticles = mostCroppedParticles + Number(isPlain);
  return drawIn(
    systems.map((system) => ({ ...system, main: { ...system.main, maxParticles } })),
    { time: 0.5, size: [160, 160], background: [0.1, 0.1, 0.2], ...job },
    path('effect.vfx'),
  );
}

async function shareShaded(systems: Settings[], job: Job) {
  const counted = { ...job, view: { overdraw: true } };
  return (await draw(systems, counted)).overdraw!.mean / (await draw(systems, counted, true)).overdraw!.mean;
}

/**
 * Sprites at six mip levels. A rasteriser rounds corners to a sixteenth of a pixel or finer, so a texel is a whole
 * number of sixteenths here, and then a cropped sprite must match a whole one exactly.
 */
function ladder({ material, textureSheetAnimation: sheet, texels = 64, ...rest }: Settings = {}) {
  const rungs = [
    [19, -2, 2],
    [15, 2, 2],
    [13, -2, -2],
    [7, 1, -1],
    [3, 3, -1],
    [1, 1, -3],
  ];
  return rungs.map(([sixteenths, x, y], i) =>
    square({
      transform: { position: [x, y, 0] },
      // Each is at another point of its life, and so of its animation.
      main: { startSize: (texels * sixteenths) / 16 / 20, startLifetime: 0.53 + 0.19 * i * i, startRotation: 90 * i },
      renderer: { flip: [i % 2, 0, 0], maxParticleSize: 1 },
      material: { texture: 'blob.png', ...material },
      ...(sheet && { textureSheetAnimation: { numTilesX: 3, numTilesY: 3, ...sheet } }),
      ...rest,
    }),
  );
}

/** From under a pixel to a third of the view, turned and mirrored every way. */
const crowd = ({ main, material, renderer }: Settings) => [
  {
    main: {
      duration: 0.5,
      startSpeed: 0.3,
      startSize: { minCurve: ramp(0.03, 0.03), maxCurve: ramp(0.4, 5) },
      startRotation: { min: 0, max: 360 },
      ...main,
    },
    emission: { rateOverTime: 60 },
    shape: { shapeType: 'sphere', radius: 2.5 },
    renderer: { flip: [0.5, 0.5, 0], ...renderer },
    material: { texture: 'blob.png', ...material },
  },
];

const blended = { texture: 'sheet.png', flipbookBlending: true };
const anyTurn = { min: 0, max: 360 };

const exact = {
  'the soft dot': ladder({ material: { texture: '', blend: 'additive', intensity: 4 } }),
  'lit and dissolving': ladder({ material: { lit: true, dissolve: { amount: 0.3 } } }),
  'with layers that leave the sprite in place': ladder({
    material: {
      detail: { texture: 'halo.png', mode: 'add' },
      ramp: { color: [1, 0.5, 0, 1] },
      mask: { texture: 'diamond.png', channel: 'alpha', offset: [0.1, 0] },
      rim: { color: [0, 0, 1, 1] },
    },
  }),
  multiply: ladder({ material: { blend: 'multiply' } }),
  'premultiplied light with no alpha': ladder({ material: { texture: 'halo.png', blend: 'premultiplied' } }),
  'no alpha channel': ladder({ material: { texture: 'on-black.png' } }),
  'alpha from brightness': ladder({ material: { texture: 'solid-alpha.png', alphaSource: 'brightness' } }),
  'the faintest alpha': ladder({ material: { texture: 'faint.png', blend: 'additive', intensity: 8 } }),
  'a blended flipbook': ladder({ material: blended, textureSheetAnimation: { cycleCount: 3 } }),
  'a blended row': ladder({ material: blended, textureSheetAnimation: { animation: 'singleRow', cycleCount: 3 } }),
  'uneven tiles': ladder({ material: { texture: 'uneven-sheet.png' }, textureSheetAnimation: {}, texels: 66 }),
  '81 frames': ladder({
    material: { texture: 'long-sheet.png' },
    textureSheetAnimation: { numTilesX: 9, numTilesY: 9 },
  }),
};

const anyhow = {
  'with a pivot, from a long image': crowd({
    material: { texture: 'wide.png' },
    renderer: { pivot: [0.4, -0.5, 0.3] },
  }),
  'at quarter resolution': crowd({ material: { resolutionScale: 0.25 } }),
  stretched: crowd({ renderer: { renderMode: 'stretch', lengthScale: 3 } }),
  'at a slant': crowd({ main: { startRotation3D: true, startRotationX: anyTurn, startRotationY: anyTurn } }),
};

const whole = {
  scrolling: ladder({ material: { scroll: [0.7, 0] } }),
  flowing: ladder({ material: { flow: { texture: 'halo.png' } } }),
  'opaque with no cutoff': ladder({ material: { blend: 'opaque', alphaCutoff: 0 } }),
  'multiply with no alpha channel': ladder({ material: { texture: 'on-black.png', blend: 'multiply' } }),
};

describe.each(routes.filter(({ api, backend }) => api === 'webgl2' || backend === 'gpu'))('on $api', (route) => {
  it.each(Object.entries(exact))('draws the same picture with fewer pixels: %s', async (_, systems) => {
    const picture = await draw(systems, route);
    expect(picture.warnings).toEqual([]);
    expect(picture.largestDifference(await draw(systems, route, true))).toBeLessThanOrEqual(1);
    expect(await shareShaded(systems, route)).toBeLessThan(0.9);
  });

  it.each(Object.entries(anyhow))('changes less than a nudge of the camera does: %s', async (_, systems) => {
    const plain = await draw(systems, route, true);
    const sixteenth = 1 / 16 / 20 / (systems[0].material.resolutionScale ?? 1);
    const nudge = { camera: [sixteenth, sixteenth, -4], target: [sixteenth, sixteenth, 0] } as const;
    const nudged = await draw(systems, { ...route, ...nudge }, true);
    expect((await draw(systems, route)).largestDifference(plain)).toBeLessThan(nudged.largestDifference(plain));
    expect(await shareShaded(systems, route)).toBeLessThan(0.9);
  });

  it.each(Object.entries(whole))('leaves the quad whole: %s', async (_, systems) => {
    expect(await shareShaded(systems, route)).toBe(1);
  });

  it('shades the outline and a margin of three pixels', async () => {
    const diamond = square({ main: { startSize: 4 }, material: { texture: 'diamond.png' } });
    const { overdraw } = await draw([diamond], { ...route, view: { overdraw: true }, size: [400, 400] });
    // The quad is 200 pixels across and the diamond 100. A square brush adds its own area, and its side along each axis.
    const area = 100 ** 2 / 2 + 2 * 100 * 6 + 6 ** 2;
    expect(Math.abs((overdraw!.mean * 400 ** 2) / area - 1)).toBeLessThan(0.02);
  });
});
