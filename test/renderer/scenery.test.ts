/** The scene round an effect, by its pixels. At the origin a metre is 10 of them, in a picture of 80. */
import { describe, expect, it } from 'vitest';
import { emptySetup, type PreviewSetup } from '../../modules/protocol/preview-setup';
import { folderWith } from '../support/effect-files';
import { riggedGltf } from '../support/models';
import { pngOf, square, usePictures } from '../support/pictures';
import { floorAt, levelGltf, wallAt } from '../support/scenery';
import { burstOf } from '../support/simulation';

const draw = usePictures();
const rig = JSON.parse(riggedGltf());
const at = folderWith({
  'shot.png': pngOf(40, 20, (x, y) => (y < 10 ? [x < 20 ? 200 : 40, 100, 0, 255] : [0, 0, 120, 255])),
  'room.gltf': levelGltf(floorAt(-2), floorAt(2), wallAt(2, -2, 2)),
  'screen.gltf': levelGltf(
    [
      [-9, -9, 0.5],
      [9, -9, 0.5],
      [9, 9, 0.5],
      [-9, 9, 0.5],
    ],
    floorAt(-9),
  ),
  // With no triangles, only what it carries is seen.
  'rig.gltf': JSON.stringify({
    ...rig,
    nodes: rig.nodes.map(({ mesh, skin, ...node }: any) => node),
    skins: undefined,
  }),
  'broken.glb': 'glTF and then nothing',
});
const within = (setup: Partial<PreviewSetup>, job = {}) =>
  ({ api: 'webgl2', setup: { ...emptySetup, ...setup }, ...job }) as const;
const dot = (main = {}, more = {}) => square({ main: { startSize: 0.4, ...main }, ...more });
const middleOf = ({ x, y }: { x: number[]; y: number[] }) => [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2];

describe.each(['webgl2', 'webgpu'] as const)('on %s', (api) => {
  it('draws a metre as so many pixels at any depth, over a backdrop that is pixel for pixel', async () => {
    const far = square({ main: { startSize: 0.25 }, transform: { position: [0.75, 0.75, 20] } });
    const setup = { projection: 'pixels', pixelsPerMeter: 40, backdrop: at('shot.png') } as const;
    const picture = await draw(far, within(setup, { api, view: { look: 'noHDR' } }));
    expect(picture.lit().count).toBeGreaterThan(40 * 20);
    expect([picture.at(65, 5), picture.at(74, 14)]).toEqual(Array(2).fill([255, 255, 255]));
    expect([picture.at(64, 5), picture.at(75, 14), picture.at(19, 32), picture.at(21, 29)]).toEqual(
      Array(4).fill([0, 0, 0]),
    );
    expect([picture.at(20, 30), picture.at(59, 39), picture.at(59, 49)]).toEqual([
      [200, 100, 0],
      [40, 100, 0],
      [0, 0, 120],
    ]);
  });

  it('fades soft particles into a level', async () => {
    const soft = square({ material: { softDistance: 2 } });
    const [free, near] = [
      await draw(soft, within({}, { api })),
      await draw(soft, within({ level: at('screen.gltf') }, { api })),
    ];
    expect(free.at(40, 40)[0]).toBe(255);
    // A quarter of the way from the wall.
    expect(near.at(40, 40)[0]).toBeLessThan(150);
    expect(near.at(40, 40)[0]).toBeGreaterThan(90);
  });
});

it('fills a perspective view with a backdrop, through a floor that still hides what is under it', async () => {
  const sunk = square({ transform: { position: [0, -2, 0] }, main: { startSize: 1 } });
  const job = { raw: false, camera: [0, 1, -4], view: { look: 'noHDR' } };
  const picture = await draw(sunk, within({ backdrop: at('shot.png') }, job));
  expect([picture.at(2, 2), picture.at(77, 2), picture.at(40, 57)]).toEqual([
    [200, 100, 0],
    [40, 100, 0],
    [0, 0, 120],
  ]);
  const open = await draw(
    sunk,
    within({ backdrop: at('shot.png') }, { ...job, view: { look: 'noHDR', ground: false } }),
  );
  expect(open.at(40, 57)).toEqual([255, 255, 255]);
});

describe('a level', () => {
  const collision = { type: 'world', bounce: 0, dampen: 1, radiusScale: 1 };
  const room = (setup = {}) => within({ level: at('room.gltf'), ...setup }, { time: 2 });

  it('stops a falling particle on its floor, under a roof, wherever the spot is', async () => {
    const falling = dot({ gravityModifier: 1 }, { collision });
    expect((await draw(falling, room())).lit().y).toEqual([56, 60]);
    expect((await draw(falling, room({ spot: [0, -1, 0] }))).lit().y).toEqual([46, 50]);
  });

  it('stops one at a wall that has no thickness', async () => {
    const flying = dot({ startSpeed: 2 }, { collision, transform: { rotation: [0, 90, 0] } });
    expect((await draw(flying, room())).lit().x).toEqual([56, 60]);
  });

  it('takes a decal on its floor', async () => {
    const mark = dot({ startSize: 1 }, { transform: { position: [0, -1.7, 0] }, renderer: { renderMode: 'decal' } });
    const { y } = (await draw(mark, room())).lit();
    // The floor is 2 m down, from 3.5 to 4.5 m away.
    expect(y).toEqual([58, 63]);
  });
});

describe('a character', () => {
  const carried = (setup = {}, time = 1) =>
    within({ character: at('rig.gltf'), animation: 'rise', bone: 'node3', ...setup }, { time });
  const rest = async () => middleOf((await draw(dot(), carried({ animation: '' }))).lit());

  it('carries the effect on a bone, through a clip that loops', async () => {
    const [x, y] = await rest();
    expect(middleOf((await draw(dot(), carried())).lit())).toEqual([x, y - 10]);
    expect(middleOf((await draw(dot(), carried({}, 2.5))).lit())).toEqual([x, y - 5]);
    expect(middleOf((await draw(dot(), carried({ follows: 'position', offset: [1, 0, 0] }))).lit())).toEqual([
      x + 10,
      y - 10,
    ]);
  });

  it('leaves a trail along the whole way of the bone', async () => {
    const [, y] = await rest();
    const trail = dot({ simulationSpace: 'world' }, { emission: { rateOverTime: 0, rateOverDistance: 20 } });
    const [top, bottom] = (await draw(trail, carried({}, 1.5))).lit().y;
    expect(Math.abs(top - (y - 17)) + Math.abs(bottom - (y + 2))).toBeLessThanOrEqual(2);
  });

  it.each([
    [{ bone: 'tail' }, /rig\.gltf: it has no bone "tail"\. It has "/],
    [{ animation: 'Fly' }, /it has no clip "Fly"\. It has "Slide", "Rise"/],
    [{ character: at('broken.glb') }, /Character .*broken\.glb: .*damaged/],
    [{ level: at('gone.glb') }, /Level .*gone\.glb: cannot be read/],
    [{ level: at('shot.png') }, /has to be a \.glb or \.gltf/],
    [{ backdrop: at('gone.png') }, /Backdrop.*gone\.png/],
  ])('names what is wrong with %j', (setup, message) => expect(draw(dot(), carried(setup))).rejects.toThrow(message));
});

it('flies an effect that emits by distance, and no other', async () => {
  const byDistance = dot({ simulationSpace: 'world' }, { emission: { rateOverTime: 0, rateOverDistance: 5 } });
  const job = { api: 'webgl2', time: 2, camera: [0, 4, -0.01] } as const;
  expect((await draw(byDistance, { ...job, path: { path: 'none' } })).lit().count).toBe(0);
  const { x } = (await draw(byDistance, { ...job, path: { path: 'auto' } })).lit();
  expect(x[1] - x[0]).toBeGreaterThan(45);
  expect(middleOf((await draw(dot({}, { emission: burstOf(1) }), { ...job, path: { path: 'auto' } })).lit())).toEqual([
    40, 40,
  ]);
});
