import { describe, expect, it } from 'vitest';
import { useGamePictures } from '../../support/game-pictures';
import { levels, routes, square } from '../../support/pictures';
import { expectClose } from '../../support/simulation';

const draw = useGamePictures();
const at = (x: number, y: number, z = 0) => ({ position: [x, y, z] });
const grey = (share: number) => [255 * share, 255 * share, 255 * share];

describe.each([routes[0], routes[2]])("in a game's gamma scene, on $api", (route) => {
  it.each([{}, { orthographic: true }, { rightHanded: true }])(
    'fades against a wall, in the scene and in a layer: %o',
    async (view) => {
      const soft = (y: number, gap: number, resolutionScale: number) =>
        square({
          name: `${y}`,
          transform: at(0, y, -gap),
          main: { startSize: 1 },
          material: { softDistance: 0.5, resolutionScale },
        });
      const systems = [soft(3, 0.02, 1), soft(1.5, 0.25, 0.5), soft(0, 0.5, 1), soft(-2, -0.1, 0.5)];
      const picture = await draw(systems, { ...route, ...view, walls: [{ z: 0 }], earlierSize: [50, 30] });
      expectClose(
        [10, 25, 40, 60].map((y) => picture.at(40, y)[0]),
        [0.04 * 255, 127.5, 255, 0],
        1,
      );
    },
  );

  it('fades by depth under an orthographic camera', async () => {
    const job = { ...route, orthographic: true, near: 0.3, camera: [0, 0, -2.8] } as const;
    expectClose((await draw(square({ material: { cameraFade: 5 } }), job)).at(40, 40), grey(0.5), 1);
  });

  it('blends encoded colours, as the materials of that scene do', async () => {
    const systems = ['alpha', 'additive', 'multiply', 'opaque'].map((blend, i) =>
      square({
        name: blend,
        transform: at(2 * i - 3, 0),
        main: { startSize: 1, startColor: [0.8, 0.8, 0.8, 0.5] },
        material: { blend },
      }),
    );
    const picture = await draw(systems, { ...route, background: [0.4, 0.4, 0.4] });
    expectClose(
      [10, 30, 50, 70].map((x) => picture.at(x, 40)[0] / 255),
      [0.6, 0.8, 0.36, 0.8],
      1 / 255,
    );
  });

  it.each([
    { fogMode: 3, fogStart: 2, fogEnd: 10 },
    { fogMode: 1, fogDensity: 0.2 },
    { fogMode: 2, fogDensity: 0.2 },
  ])('takes fog of mode $fogMode as a wall beside it does, and added light fades in it', async (fog) => {
    const red = (y: number, material: object) =>
      square({ name: `${y}`, transform: at(-1, y), main: { startSize: 1, startColor: [1, 0, 0, 1] }, material });
    const systems = [red(0, {}), red(2, { blend: 'additive' }), red(-2, { fog: false })];
    const picture = await draw(systems, { ...route, fog, walls: [{ x: 1, z: 0, width: 1, color: [1, 0, 0] }] });
    expect(picture.at(50, 40)[2]).toBeGreaterThan(50);
    expectClose(picture.at(29, 40), picture.at(50, 40), 2);
    expectClose(picture.at(29, 20), [picture.at(50, 20)[0], 0, 0], 2);
    expect(picture.at(29, 60)).toEqual([255, 0, 0]);
  });

  const box = (extra = {}) =>
    square({ renderer: { renderMode: 'mesh' }, material: { blend: 'opaque', lit: true, lightWrap: 0 }, ...extra });

  it.each([
    [{ kind: 'directional', direction: [Math.sqrt(3), 0, 1] }, 0.5],
    [{ kind: 'directional', direction: [0, 0, -1] }, 0],
    [{ kind: 'hemispheric', direction: [0, 1, 0] }, 0.5],
    [{ kind: 'point', position: [0, 0, -3], range: 4 }, 0.25],
    [{ kind: 'spot', position: [0, 0, -3] }, 1],
    [{ kind: 'spot', position: [1, 0, -3] }, 0],
  ] as const)('is lit by %o', async (light, share) => {
    expectClose((await draw(box(), { ...route, light })).at(40, 40), levels(share, share / 2, 0), 1.5);
  });

  it('lights a billboard and a trail from the side of the light', async () => {
    const light = { kind: 'directional', direction: [0, -1, 0] } as const;
    const material = { lit: true, lightWrap: 0 };
    const trail = square({
      transform: { ...at(-3, 0), rotation: [0, 90, 0] },
      main: { startSpeed: 6 },
      renderer: { renderMode: 'none' },
      trails: {},
      trailMaterial: { ...material, texture: 'builtin:white' },
    });
    for (const system of [square({ material }), trail]) {
      const picture = await draw(system, { ...route, light, time: 0.9 });
      expect(picture.at(40, 32)[0]).toBeGreaterThan(200);
      expect(picture.at(40, 48)).toEqual([0, 0, 0]);
    }
  });

  it("is lit by another system's Lights module", async () => {
    const lamp = square({
      name: 'Lamp',
      transform: at(0, 0, -3),
      renderer: { renderMode: 'none' },
      lights: { ratio: 1, range: 4, sizeAffectsRange: false, color: [0, 1, 0, 1], maxLights: 1 },
    });
    expectClose((await draw([box(), lamp], route)).at(40, 40), levels(0, 0.25, 0), 1.5);
  });

  it('bends the scene behind it, and not a wall in front', async () => {
    const heat = square({ main: { startSize: 4 }, material: { blend: 'distortion', distortionStrength: 0.5 } });
    const edgesOf = async (z: number) => {
      const picture = await draw(heat, { ...route, walls: [{ x: 10, z, color: [1, 1, 1] }] });
      const edgeAt = (y: number) => [...Array(80).keys()].find((x) => picture.at(x, y)[0] > 127);
      return new Set([...Array(80).keys()].map(edgeAt));
    };
    expect((await edgesOf(1)).size).toBeGreaterThan(3);
    expect(await edgesOf(-2)).toEqual(new Set([40]));
  });
});
