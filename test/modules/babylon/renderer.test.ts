import { describe, expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { pngOf, routes, square, usePictures } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const draw = usePictures();

const [red, green, blue, white] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const quadrants = [red, green, blue, white];
/** Five tiles by three, so that they do not end where texels of a mip level do. Only the eighth is not red. */
const oddSheet = pngOf(256, 256, (x, y) => [...(x >= 102 && x <= 153 && y >= 85 && y <= 170 ? green : red), 255]);
const inFolder = folderWith({
  'quadrants.png': pngOf(16, 16, (x, y) => [...quadrants[(x >> 3) + 2 * (y >> 3)], 255]),
  // Frame 6 of 4 × 4 is the only one with no red: green above and blue below.
  'sheet.png': pngOf(256, 256, (x, y) => [...(x >> 6 === 2 && y >> 6 === 1 ? (y < 96 ? green : blue) : red), 255]),
  'odd-sheet.png': oddSheet,
});
const material = { texture: 'quadrants.png' };

// Between them, these two cover both back ends and both APIs.
describe.each([routes[0], routes[2]])('from the $backend on $api', (route) => {
  const show = (systems: object | object[], job: object = {}) =>
    draw(systems, { ...route, ...job }, inFolder('fx.vfx'));
  const box = async (systems: object | object[], job: object = {}) => {
    const { x, y } = (await show(systems, job)).lit();
    return [...x, ...y];
  };
  const corners = async (system: object, job: object = {}) => {
    const picture = await show(system, job);
    return [picture.at(36, 36), picture.at(44, 36), picture.at(36, 44), picture.at(44, 44)];
  };
  /** From 400 m, so that there is all but no perspective, and a metre is still 10 pixels. */
  const far = (...direction: number[]) => ({
    camera: direction.map((part) => (400 * part) / Math.hypot(...direction)),
    fov: (Math.atan(4 / 400) * 360) / Math.PI,
  });
  /** Flies along +X, and is at the origin when it is drawn. */
  const flying = (renderer: object, speed = 6) =>
    square({
      transform: { position: [-speed / 60, 0, 0], rotation: [0, 90, 0] },
      main: { startSpeed: speed, startSize: 1 },
      material,
      renderer,
    });

  it('a pivot moves a billboard by shares of its size, and it rolls about the particle', async () => {
    const renderer = { pivot: [0, 0.5, 0] };
    expect(await box(square({ renderer }))).toEqual([30, 50, 20, 40]);
    expect(await box(square({ renderer, main: { startRotation: 90 } }))).toEqual([40, 60, 30, 50]);
  });

  it('a flip mirrors the texture where the billboard stands', async () => {
    expect(await corners(square({ material, renderer: { flip: [1, 0, 0] } }))).toEqual([green, red, white, blue]);
    expect(await corners(square({ material, renderer: { flip: [0, 1, 0] } }))).toEqual([blue, white, red, green]);
    expect(await box(square({ renderer: { flip: [1, 1, 1], pivot: [0.5, 0, 0] } }))).toEqual([40, 60, 30, 50]);
  });

  it('a stretched quad trails behind by size × lengthScale + speed × velocityScale', async () => {
    const stretch = { renderMode: 'stretch', lengthScale: 1.5, velocityScale: 0.25 };
    const picture = await show(flying(stretch));
    expect(picture.lit()).toEqual({ count: 300, x: [10, 40], y: [35, 45] });
    // The left of the texture is at the particle.
    expect([picture.at(36, 37), picture.at(36, 43)].sort()).toEqual([blue, red]);
    expect(await box(flying({ ...stretch, minParticleSize: 0.25, pivot: [0, 0.5, 0] }))).toEqual([25, 55, 30, 50]);
    expect(await box(flying({ renderMode: 'stretch' }, 0))).toEqual([35, 45, 40, 60]);
  });

  it('a horizontal billboard lies flat, at 1/√2 of the size', async () => {
    const system = square({
      main: { startSize: 2 * Math.SQRT2 },
      material,
      renderer: { renderMode: 'horizontalBillboard' },
    });
    const above = far(0, 1, -Math.sqrt(3));
    expect(await box(system, above)).toEqual([30, 50, 35, 45]);
    expect(await corners(system, above)).toEqual(quadrants);
  });

  it('a vertical billboard stays upright and turns to the camera', async () => {
    const system = square({
      main: { startSize: 2 * Math.SQRT2 },
      material,
      renderer: { renderMode: 'verticalBillboard' },
    });
    const above = far(1, Math.sqrt(3), 0);
    expect(await box(system, above)).toEqual([30, 50, 35, 45]);
    expect(await corners(system, above)).toEqual(quadrants);
  });

  it('world alignment ignores the emitter and the camera, and local alignment follows the emitter', async () => {
    const aligned = (alignment: string) => square({ transform: { rotation: [60, 0, 0] }, renderer: { alignment } });
    expect(await box(aligned('world'), far(Math.sqrt(3), 0, -1))).toEqual([35, 45, 30, 50]);
    expect(await box(aligned('local'), far(0, 0, -1))).toEqual([30, 50, 35, 45]);
  });

  it('facing alignment turns to where the camera is', async () => {
    // 2 m aside and 4 m away, its edges are at (2 ± 2/√5, 4 ∓ 1/√5).
    const edges = [-1, 1].map((side) => 40 + (40 * (2 + (side * 2) / Math.sqrt(5))) / (4 - side / Math.sqrt(5)));
    const system = square({ transform: { position: [2, 0, 0] }, renderer: { alignment: 'facing' } });
    expectClose((await box(system)).slice(0, 2), edges, 0.5);
  });

  it('velocity alignment points Z along the motion', async () => {
    const system = flying({ alignment: 'velocity' });
    expect(await corners(system, far(-1, 0, 0))).toEqual(quadrants);
    expect((await show(system, far(0, 0, -1))).lit().count).toBe(0);
  });

  it('3D size and rotation shape a billboard, which still rolls clockwise', async () => {
    const solid = (startRotationX: number, startRotation: number) =>
      square({
        main: { startSize3D: true, startSizeY: 4, startRotation3D: true, startRotationX, startRotation },
        material,
      });
    expect(await box(solid(60, 0), far(1, 0, 0))).toEqual([30, 50, 30, 50]);
    expect(await box(solid(0, 90))).toEqual([20, 60, 30, 50]);
    expect(await corners(solid(0, 90))).toEqual([blue, red, white, green]);
  });

  it('alignToDirection takes the place of view alignment', async () => {
    const system = square({
      transform: { rotation: [0, 60, 0] },
      shape: { shapeType: 'box', scale: [0, 0, 0], alignToDirection: true },
    });
    expect(await box(system, far(0, 0, -1))).toEqual([35, 45, 30, 50]);
  });

  it('a mesh is its model, turned and sized, with no limit on screen', async () => {
    const mesh = (model: string, main: object) => square({ main, renderer: { renderMode: 'mesh', model } });
    const front = far(0, 0, -1);
    expect(await box(mesh('builtin:box', { startSize: 6 }), front)).toEqual([10, 70, 10, 70]);
    expectClose(await box(mesh('builtin:box', { startRotation: 45 }), front), [25.9, 54.1, 25.9, 54.1], 1);
    const disc = (await show(mesh('builtin:sphere', { startSize: 4 }), front)).lit();
    expectClose([disc.count / (Math.PI * 20 ** 2)], [1], 0.03);
  });

  it('none draws nothing', async () => {
    expect((await show(square({ renderer: { renderMode: 'none' } }))).lit().count).toBe(0);
  });

  describe('a texture sheet', () => {
    const sheet = (texture: string, numTilesX: number, numTilesY: number, fps: number, startSize: number) =>
      square({
        main: { startSize },
        material: { texture },
        textureSheetAnimation: { numTilesX, numTilesY, timeMode: 'fps', fps },
      });

    it('shows frame 6 of 4 × 4, upright, at 10 frames a second and 0.65 s', async () => {
      expect(await corners(sheet('sheet.png', 4, 4, 10, 2), { time: 0.65 })).toEqual([green, green, blue, blue]);
    });

    it.each([0.3, 1.3, 40])('never bleeds from a neighbouring tile, at a size of %f', async (size) => {
      for (const system of [sheet('sheet.png', 4, 4, 10, size), sheet('odd-sheet.png', 5, 3, 11.5, size)]) {
        const picture = await show({ ...system, renderer: { maxParticleSize: 1 } }, { time: 0.65 });
        expect(picture.lit().count).toBeGreaterThan(0);
        expect(picture.png.data.filter((level, i) => i % 4 === 0 && level > 0)).toHaveLength(0);
      }
    });
  });

  describe('order', () => {
    const colored = (color: number[], z: number, renderer: object = {}) =>
      square({
        transform: { position: [0, 0, z] },
        main: { startColor: [...color.map((level) => level / 255), 1] },
        renderer,
      });
    const onTop = async (systems: object | object[], z = -5) => (await show(systems, { camera: [0, 0, z] })).at(40, 40);

    it('the nearer of two systems is on top, from either side', async () => {
      const pair = [colored(red, 0), colored(green, 5)];
      expect([await onTop(pair), await onTop(pair, 10)]).toEqual([red, green]);
    });

    it('sortingFudge adds to the distance, also past the camera', async () => {
      const fudged = (near: number, distant: number) =>
        onTop([colored(green, 5, { sortingFudge: distant }), colored(red, 0, { sortingFudge: near })]);
      expect([await fudged(0, -4.9), await fudged(0, -5.1), await fudged(-50, -60)]).toEqual([red, green, green]);
    });

    it.each([
      [-2, -1],
      [-1, 0],
      [0, 1],
      [32766, 32767],
    ])('a sortingOrder of %i is under %i at any distance', async (low, high) => {
      expect(await onTop([colored(green, 5, { sortingOrder: high }), colored(red, 0, { sortingOrder: low })])).toEqual(
        green,
      );
    });

    it('the nearer particle of a sorted system is on top, from either side', async () => {
      // The red one is born first, and has flown further along +Z.
      const colors = [
        { time: 0, color: [1, 0, 0] },
        { time: 0.01, color: [0, 1, 0] },
      ];
      const system = {
        ...square({ renderer: { sortMode: 'distance' } }),
        main: { startSpeed: 5, startColor: { gradient: { colors, alphas: [{ time: 0, alpha: 1 }] } } },
        emission: { rateOverTime: 0, bursts: [{ count: 1, cycleCount: 2, repeatInterval: 0.1 }] },
      };
      const from = async (z: number) => (await show(system, { time: 0.2, camera: [0, 0, z] })).at(40, 40);
      expect([await from(-5), await from(5)]).toEqual([green, red]);
    });
  });
});
