import { describe, expect, it } from 'vitest';
import { exportPrefab } from '../../../modules/authoring/unity/export/export-prefab';
import { formatNotes } from '../../../modules/base/report';
import { beamKernelsOf } from '../../../modules/simulation/beams/beam-kernels';
import { Beams } from '../../../modules/simulation/beams/beams';
import { writeRecords } from '../../../modules/simulation/draw-list';
import { folderWith } from '../../support/effect-files';
import { fakeScene, FakeNode } from '../../support/fake-engine';
import { useGames } from '../../support/game-scene';
import { levels, type Picture, pngOf, routes, square, usePictures } from '../../support/pictures';
import { partsAt } from '../../support/records';
import { backends, burstOf, effectOf, expectClose, keys, type Player, useSimulations } from '../../support/simulation';

const { play } = useSimulations();
const draw = usePictures();
const game = useGames();

/** One white beam, which starts at the effect's origin unless told. */
const beamOf = (beam: object, { main, ...rest }: { main?: object; [module: string]: unknown } = {}) =>
  square({ main: { startSize: 1, ...main }, renderer: { renderMode: 'beam', beam }, ...rest });

const aiming = (type: string, value: unknown) => ({ parameters: [{ name: 'aim', type, default: value }] });
const from = (...position: number[]) => ({ transform: { position } });

/** The points of each beam, without its caps. */
async function beamsOf(player: Player, position = [-1000, 0, 0]) {
  const [system] = player.systems;
  const { record } = beamKernelsOf(system.program);
  const [beams, stream] = [new Beams(system), system.executor.createStream('records', record.words)];
  player.frame.locate();
  player.frame.prepareToDraw();
  writeRecords(system, false, record.kernel, undefined, { position, forward: [1, 0, 0] }, stream, 1, beams);
  const words = (await stream.read()).slice();
  for (const part of [beams, stream]) part.dispose();
  const all: { place: number[]; width: number; u: number }[][] = [[]];
  for (let at = 0; at < words.length; at += record.words) {
    const { place, width, u } = partsAt(record, words, at);
    if (width[0] >= 0) all.at(-1)!.push({ place, width: width[0], u: u[0] });
    if ((words[at] & 0xfff) === 0) all.push([]);
  }
  return all.slice(0, -1);
}

const placesOf = async (player: Player) => (await beamsOf(player))[0].map(({ place }) => place);

const noisy = { target: 'aim', amplitude: 0.5, rate: 10 };

describe.each(backends)('a beam on the %s', (backend) => {
  it('has its ends within 1 mm of the particle and the target, in the frame that they move', async () => {
    let x = 0;
    const player = play(backend, beamOf(noisy), aiming('point', [0, 0, 5]), {
      locate: ({ values }) => (values[0] = x),
    });
    player.run(1);
    // Some of these frames complete no step.
    for (let frame = 1; frame < 6; frame++) {
      const target = [3 * frame, 100 - frame, Math.sin(frame)];
      x = frame;
      player.setParameter('aim', target);
      player.advance(1 / 144);
      const places = await placesOf(player);
      expectClose([...places[0], ...places.at(-1)!], [frame, 0, 0, ...target], 1e-3);
    }
  });

  it('strays by at most amplitude × sin(πs), and takes a new shape `rate` times a second', async () => {
    const player = play(
      backend,
      beamOf(noisy, { main: { startSize: 0.1 }, emission: burstOf(20) }),
      aiming('point', [0, 0, 8]),
    );
    const first = await beamsOf(player.run(1));
    const shares = first.flatMap((points) =>
      points.slice(1, -1).map(({ place: [x, y, z] }, i) => {
        expectClose([z], [(i + 1) / 4]);
        return Math.hypot(x, y) / (0.5 * Math.sin((Math.PI * (i + 1)) / 32));
      }),
    );
    expect(Math.max(...shares)).toBeLessThan(1.0001);
    expect(Math.max(...shares)).toBeGreaterThan(0.7);
    expect(new Set(first.map((points) => points[16].place[0])).size).toBe(20);
    expect(await beamsOf(player.run(4))).toEqual(first);
    expect((await beamsOf(player.run(3)))[0][16]).not.toEqual(first[0][16]);
  });

  it('shares one draw with billboards and with the beams of other instances', async () => {
    const { load, frame } = game(backend);
    const prefab = await load([beamOf({ target: 'aim' }, from(-3, 0, 0)), square({ main: { startSize: 0.5 } })], {
      ...aiming('point', [0, 0, 0]),
    });
    for (const y of [-2, 2]) prefab.spawn({ position: [0, y, 0], parameters: { aim: [3, y, 0] } });
    const { drawCalls, at } = await frame(2);
    expect(drawCalls).toBe(1);
    const greens = [16, 32, 48].map((y) => [6, 9, 54, 57].map((x) => at(x, y)[1]));
    expect(greens).toEqual([
      [0, 255, 255, 0],
      [0, 0, 0, 0],
      [0, 255, 255, 0],
    ]);
  });
});

describe('a beam', () => {
  it('passes through each point of a path, however many the game gives, and counts its metres', async () => {
    const player = play('cpu', beamOf({ ...noisy, segments: 4, textureMode: 'tile' }), aiming('path', [[1, 0, 0]]));
    const path = [
      [3, 0, 0],
      [3, 4, 0],
      [3, 4, 0],
      [3, 4, -2],
    ];
    player.setParameter('aim', path);
    const [points] = await beamsOf(player.run(1));
    const corners = points.filter((_, i) => i % 4 === 0);
    expectClose(
      corners.flatMap(({ place, u }) => [...place, u]),
      [[0, 0, 0], ...path].flatMap((place, i) => [...place, [0, 3, 7, 7, 9][i]]),
    );
    player.setParameter(
      'aim',
      Array.from({ length: 64 }, (_, i) => [i, i % 2, 0]),
    );
    expectClose((await placesOf(player)).at(-1)!, [63, 1, 0], 1e-3);
  });

  it('is drawn from its tail to its head, with its width and texture over that part', async () => {
    const beam = { head: { curve: keys([0, 0.75], [1, 0.75]) }, tail: 0.25, segments: 4, end: [0, 0, 8] };
    const widthOverBeam = { curve: keys([0, 2], [1, 0]) };
    const [points] = await beamsOf(play('cpu', beamOf({ ...beam, widthOverBeam })).run(1));
    expectClose(
      points.flatMap(({ place, width, u }) => [place[2], width, u]),
      [2, 2, 0, 2, 2, 0, 4, 1, 0.5, 6, 0, 1, 6, 0, 1],
    );
  });

  it('stays within the bounds of its effect', async () => {
    const system = beamOf({ spread: 2, amplitude: 3 }, { emission: burstOf(30), transform: { scale: [3, 3, 3] } });
    const player = play('cpu', system);
    const reach = (await beamsOf(player.run(1))).flat().map(({ place, width }) => Math.hypot(...place) + width);
    expect(Math.max(...reach)).toBeGreaterThan(19);
    expect(Math.max(...reach)).toBeLessThan(player.radius);
  });

  it('never turns back on the screen if it is wide, where it would fold into shards', async () => {
    const player = play('cpu', beamOf({ amplitude: 1, roughness: 0.8 }, { emission: burstOf(10) }));
    // From above and behind, so that the beam runs up the screen.
    const beams = await beamsOf(player.run(1), [0, 1, -3]);
    for (const points of beams) {
      const heights = points.map(({ place: [, y, z] }) => (y - 1) / (z + 3));
      expect(heights).toEqual(heights.toSorted((a, b) => a - b));
    }
    expect(Math.max(...beams.flat().map(({ place }) => place[0]))).toBeGreaterThan(0.2);
  });

  it('is the same on both back ends', async () => {
    const [head, widthOverBeam] = [{ curve: keys([0, 0.8], [1, 1]) }, { curve: keys([0, 2], [1, 0]) }];
    const beam = { ...noisy, head, widthOverBeam, spread: 1, drift: 0.5, smooth: true, textureMode: 'tile' };
    const path = aiming('path', [
      [3, 0, 0],
      [3, 4, 0],
      [3, 4, 0],
      [3, 4, -2],
    ]);
    const system = beamOf(beam, { emission: burstOf(5) });
    const [cpu, gpu] = await Promise.all(backends.map((backend) => beamsOf(play(backend, system, path).run(20))));
    expect(cpu).toHaveLength(5);
    expect(gpu).toEqual(cpu);
  });

  it('is sorted like any particle', async () => {
    const scene = fakeScene();
    const renderer = { renderMode: 'beam', beam: { segments: 1 }, sortMode: 'distance' };
    const { systems } = (await scene.load(beamOf({}, { emission: { rateOverTime: 0 }, renderer }))).spawn();
    for (const z of [1, 3, 2]) systems[0].emit({ position: [0, 0, z] }, 1);
    const [[{ places }]] = scene.frame(2);
    expect(places.map(([, , z]) => z).filter((z, i, all) => z < 5 && all.indexOf(z) === i)).toEqual([3, 2, 1]);
  });

  it('is named in the report of an export to Unity, and so is a blade', async () => {
    const effect = effectOf(beamOf({ amplitude: 1 }, { trails: { mode: 'blade' } }));
    const { notes } = await exportPrefab(effect, '/game/fx.prefab', () => Promise.reject(new Error('absent')));
    for (const loss of ['Beam became Billboard', 'Blade became Per Particle'])
      expect(formatNotes(notes)).toContain(loss);
  });

  it('is drawn while only its far end is in view', async () => {
    const scene = fakeScene();
    const prefab = await scene.load(beamOf({ target: 'aim' }), aiming('point', [0, 0, 1]));
    const aim = Object.assign(new FakeNode(), { position: [99, 0, 0] });
    prefab.spawn({ position: [100, 0, 0], parameters: { aim } });
    expect(scene.frame(2)).toEqual([[]]);
    aim.position = [0, 0, 0];
    expect(scene.frame(1)[0]).toHaveLength(1);
  });
});

const [red, green, blue] = [0, 1, 2].map((channel) => [0, 1, 2].map((each) => (each === channel ? 255 : 0)));
const inFolder = folderWith({
  'halves.png': pngOf(16, 1, (x) => [...(x < 8 ? red : blue), 255]),
  'rows.png': pngOf(16, 16, (x, y) => [...(y >= 8 ? green : x < 8 ? red : blue), 255]),
});

const reds = ({ png }: Picture) => png.data.filter((_, i) => i % 4 === 0);

describe.each(routes)('beams from the $backend on $api', (route) => {
  const across = (beam: object, rest?: object) => beamOf({ end: [5, 0, 0], ...beam }, { ...from(-2.5, 0, 0), ...rest });
  const rowOf = (picture: Picture) => Array.from({ length: 10 }, (_, i) => picture.at(17 + 5 * i, 40));
  const fiveTiles = Array(5).fill([red, blue]).flat();

  it('show 5 tiles in 5 m, also of one frame of a sheet', async () => {
    const tiled = across({ textureMode: 'tile' }, { material: { texture: 'halves.png' } });
    const picture = await draw(tiled, route, inFolder('fx.vfx'));
    expect(picture.lit()).toEqual({ count: 500, x: [15, 65], y: [35, 45] });
    expect(rowOf(picture)).toEqual(fiveTiles);
    const sheet = { numTilesX: 1, numTilesY: 2, frameOverTime: 0 };
    const framed = { ...tiled, material: { texture: 'rows.png' }, textureSheetAnimation: sheet };
    expect(rowOf(await draw(framed, route, inFolder('fx.vfx')))).toEqual(fiveTiles);
  });

  it("take the particle's colour, their own along the beam, and a material's curves", async () => {
    const colors = [
      { time: 0.5, color: [1, 0, 0] },
      { time: 1, color: [0, 1, 1] },
    ];
    const colorOverBeam = { gradient: { mode: 'fixed', colors, alphas: [{ time: 0, alpha: 1 }] } };
    const material = { intensity: { curve: keys([0, 1], [1, 0]) } };
    const system = across({ colorOverBeam }, { main: { startColor: [1, 1, 0, 1], startLifetime: 1 }, material });
    const picture = await draw(system, { ...route, time: 0.5 });
    expectClose([...picture.at(25, 40), ...picture.at(55, 40)], levels(0.5, 0, 0, 0, 0.5, 0), 1);
  });

  it('turn a corner with no gap and no overlap', async () => {
    const system = beamOf({ target: 'aim' }, { ...from(-2, -2, 0), main: { startColor: [1, 1, 1, 0.5] } });
    const path = aiming('path', [
      [0, -2, 0],
      [0, 2, 0],
      [2, 2, 0],
    ]);
    // From far off, where each side is turned to the camera alike.
    const view = { camera: [0, 0, -400], fov: (360 / Math.PI) * Math.atan(0.01) } as const;
    const picture = await draw([], { ...route, ...view, effect: effectOf(system, path) });
    expect(picture.lit()).toEqual({ count: 800, x: [20, 60], y: [15, 65] });
    expect(new Set(reds(picture)).size).toBe(2);
  });

  it('keep their width as they pass the camera', async () => {
    const { png } = await draw(beamOf({ end: [0, 0, 24] }, from(2, 0, -12)), route);
    // From 2 m to the side, each column of a strip 1 m wide is half as tall as it is far from the middle.
    const heights = [52, 60, 70].map((x) => [...Array(80).keys()].filter((y) => png.data[4 * (80 * y + x)] > 0).length);
    expectClose(heights, [6, 10, 15], 1);
  });

  it.each([0, 0.3, 1])('are round and whole from %f m off their axis', async (x) => {
    const picture = await draw(beamOf({ end: [0, 0, 3] }, { main: { startSize: 2 }, ...from(x, 0, 0) }), route);
    const disc = [...Array(6400).keys()].filter((i) => Math.hypot((i % 80) - 39.5 - 10 * x, ((i / 80) | 0) - 39.5) < 9);
    expect(disc.filter((i) => reds(picture)[i] === 0)).toEqual([]);
    expect(picture.lit().y).toEqual([30, 50]);
  });
});
