import { describe, expect, it } from 'vitest';
import { folderWith } from '../../support/effect-files';
import { levels, pngOf, routes, usePictures } from '../../support/pictures';
import { partsAt, recordsOf } from '../../support/records';
import { backends, burstOf, effectOf, expectClose, keys, type Player, useSimulations } from '../../support/simulation';

const { play, device } = useSimulations();
const draw = usePictures();

/** The segments that have any extent, each from its tail end to its head end. */
async function segmentsOf(player: Player, index = 0) {
  const { layout, words } = await recordsOf(player, index, true);
  const starts = Array.from({ length: words.length / layout.words }, (_, i) => i * layout.words);
  const endOf = (parts: Record<string, number[]>, end: string) => ({
    position: parts[`${end}place`],
    width: parts[`${end}width`][0],
    u: parts[`${end}u`][0],
    color: parts[`${end}tint`],
  });
  // One with no row begins no segment.
  return starts
    .filter((at) => words[at] & 0xfff)
    .map((at) => [endOf(partsAt(layout, words, at), ''), endOf(partsAt(layout, words, at), 'head ')])
    .filter(([tail, head]) => tail.width + head.width > 0 && String(tail.position) !== String(head.position));
}

/** The ends of one strip, from tail to head. */
async function stripOf(player: Player) {
  const segments = await segmentsOf(player);
  return segments.length > 0 ? [segments[0][0], ...segments.map(([, head]) => head)] : [];
}

const depths = (strip: { position: number[] }[]) => strip.map(({ position }) => position[2]);

/** One particle at 1 m/s along +Z, for 4 s. */
const runner = (trails: object, main: object = {}) => ({
  main: { loop: false, duration: 0.1, startSpeed: 1, startLifetime: 4, startSize: 0.5, ...main },
  emission: burstOf(1),
  trails,
});
/** Parents rise at 2 m/s from a line 4 m long, and each leaves ten particles a second. */
const risers = (count: number, trails: object) => ({
  main: { loop: false, startLifetime: 20, startSpeed: 2 },
  emission: burstOf(count),
  transform: { position: [0, -2, 0] },
  shape: { shapeType: 'singleSidedEdge', radius: 2, radiusMode: 'burstSpread' },
  renderer: { renderMode: 'none' },
  subEmitters: { subEmitters: [{ type: 'birth', emitter: 'Ribbon' }] },
  children: [
    {
      name: 'Ribbon',
      main: { startLifetime: 20, startSpeed: 0, startSize: 0.2, simulationSpace: 'world', maxParticles: 5000 },
      emission: { rateOverTime: 10 },
      trails: { mode: 'ribbon', splitSubEmitterRibbons: true, ...trails },
      renderer: { renderMode: 'none' },
      trailMaterial: { texture: 'builtin:white' },
    },
  ],
});
const tenths = { step: 0.1 };

it.each([1 / 60, 1 / 120])('a trail with default settings is whole at a step of %f, however long', async (step) => {
  const player = play('cpu', runner({ lifetime: 0.25 }, { startSpeed: 5, startLifetime: 20 }), { step });
  for (let time = 0.5; time < 19; time += 0.5) {
    player.advance(0.5);
    const strip = depths(await stripOf(player));
    // The picture is one step behind.
    const head = 5 * (time - step);
    expectClose([strip[0], strip.at(-1)!], [Math.max(0, head - 25), head], 5 * step + 0.01);
    expect(Math.max(...strip.slice(1).map((depth, i) => depth - strip[i]))).toBeLessThan(1.5);
  }
});

describe.each(backends)('Trails on the %s', (backend) => {
  function at(time: number, system: object) {
    const player = play(backend, system, tenths);
    player.seek(time);
    return player;
  }

  it('leaves a point after each minimum distance, from the birth to the particle', async () => {
    expectClose(depths(await stripOf(at(1, runner({ minVertexDistance: 0.25 })))), [0, 0.3, 0.6, 0.9, 1]);
  });

  it('ends the tail exactly a trail lifetime behind, also between steps', async () => {
    const player = at(2, runner({ minVertexDistance: 0.25, lifetime: 0.25 }));
    expectClose(depths(await stripOf(player)), [1, 1.2, 1.5, 1.8, 2]);
    player.advance(0.13);
    expectClose(depths(await stripOf(player)), [1.03, 1.2, 1.5, 1.8, 2.03]);
  });

  it('keeps only the newest maxPoints', async () => {
    expectClose(depths(await stripOf(at(2, runner({ minVertexDistance: 0, maxPoints: 3 })))), [1.8, 1.9, 2]);
  });

  it('runs width, colour and texture from the head, and multiplies by the particle', async () => {
    const fade = {
      colors: [{ time: 0, color: [1, 1, 1] }],
      alphas: [
        { time: 0, alpha: 1 },
        { time: 1, alpha: 0 },
      ],
    };
    const trails = {
      minVertexDistance: 0.45,
      widthOverTrail: { curve: keys([0, 2], [1, 0]) },
      colorOverTrail: { gradient: fade },
      colorOverLifetime: [1, 0.5, 1, 1],
      textureMode: 'tile',
      textureScale: 3,
    };
    const strip = await stripOf(at(2, runner(trails, { startColor: [0.8, 0.8, 0, 1] })));
    const shares = [1, 0.75, 0.5, 0.25, 0];
    expectClose(
      strip.map(({ width }) => width),
      shares.map((t) => 1 - t),
    );
    expectClose(
      strip.flatMap(({ color }) => color),
      shares.flatMap((t) => [0.8, 0.4, 0, 1 - t]),
      1e-4,
    );
    expectClose(
      strip.map(({ u }) => u),
      shares.map((t) => 6 * t),
    );
  });

  it('keeps each trail on its own particle as others die, for the share that ratio says', async () => {
    const main = { startLifetime: { min: 0.2, max: 2 }, startSpeed: 1, startSize: 0.5, maxParticles: 2000 };
    const system = {
      ...runner({ minVertexDistance: 0.25 }, main),
      emission: burstOf(2000),
      shape: { shapeType: 'sphere', radius: 0 },
    };
    const player = at(1, system);
    const segments = await segmentsOf(player);
    const heads = segments.filter(([, head]) => head.u === 0).map(([, head]) => head.position);
    expect(heads).toEqual((await player.particles()).map(({ position }) => position));
    expect(segments).toHaveLength(4 * heads.length);
    // Every point of a ray from the origin lies the same way.
    const bends = segments.map(([tail, head]) =>
      Math.hypot(
        ...tail.position.map(
          (part, i) => part - (head.position[i] * Math.hypot(...tail.position)) / Math.hypot(...head.position),
        ),
      ),
    );
    expect(Math.max(...bends)).toBeLessThan(1e-5);
    const some = await segmentsOf(at(1, { ...system, trails: { minVertexDistance: 0.25, ratio: 0.3 } }));
    expectClose([some.length / segments.length], [0.3], 0.04);
  });

  it('goes with its particle, or else runs out where it died and only then lets the effect finish', async () => {
    expect(await stripOf(at(1.1, runner({ lifetime: 0.5 }, { startLifetime: 1.05 })))).toEqual([]);
    const player = at(
      1.3,
      runner({ lifetime: 0.5, dieWithParticles: false, minVertexDistance: 0 }, { startLifetime: 1 }),
    );
    const strip = depths(await stripOf(player));
    expectClose([strip[0], strip.at(-1)!], [0.8, 1]);
    await device().queue.onSubmittedWorkDone();
    expect([(await player.state()).alive, player.playing]).toEqual([0, true]);
    expect(await stripOf(player.run(4))).toEqual([]);
    await expect.poll(() => player.playing).toBe(false);
  });

  it.each([
    ['trail', runner({ worldSpace: true, minVertexDistance: 0 }, { startSpeed: 0 })],
    ['ribbon', { main: { simulationSpace: 'world', startSpeed: 0 }, emission: {}, trails: { mode: 'ribbon' } }],
  ])('draws no %s across a teleport', async (_, system) => {
    let x = 0;
    const player = play(backend, system, tenths, { locate: ({ values }) => (values[0] = x) });
    for (let step = 0; step < 10; step++) {
      if (step === 5) {
        x += 100;
        player.teleport();
      }
      x += 1;
      player.run(1);
    }
    const lengths = (await segmentsOf(player)).map(([tail, head]) => head.position[0] - tail.position[0]);
    expect(lengths.length).toBeGreaterThanOrEqual(3);
    expectClose(
      lengths,
      lengths.map(() => 1),
      1e-4,
    );
  });

  it('joins every other particle in each of two ribbons, from the emitter', async () => {
    const system = {
      main: { startSpeed: 1 },
      emission: { rateOverTime: 2 },
      trails: { mode: 'ribbon', ribbonCount: 2, attachRibbonsToTransform: true },
    };
    const segments = await segmentsOf(at(2.2, system));
    expectClose(segments.flatMap(depths), [1.7, 0.7, 1.2, 0.2, 0.7, 0, 0.2, 0]);
    expectClose(
      segments.flatMap((ends) => ends.map(({ u }) => u)),
      [1, 0.5, 1, 0.5, 0.5, 0, 0.5, 0],
    );
  });

  it.each([
    [3, 1],
    [300, 2],
  ])('gives each of %i parents %i ribbons of its own, each with the whole texture', async (parents, ribbonCount) => {
    const segments = await segmentsOf(at(0.65, risers(parents, { ribbonCount })).run(1), 1);
    const each = (await at(0.65, risers(parents, {})).run(1).particles(1)).length / parents;
    expect(each).toBeGreaterThanOrEqual(5);
    expect(segments).toHaveLength(parents * (each - ribbonCount));
    expect(segments.filter(([tail, head]) => tail.position[0] !== head.position[0])).toEqual([]);
    expect(segments.filter(([tail, head]) => tail.position[1] >= head.position[1])).toEqual([]);
    expect(segments.filter(([tail]) => tail.u === 1)).toHaveLength(parents * ribbonCount);
    expect(segments.filter(([, head]) => head.u === 0)).toHaveLength(parents * ribbonCount);
  });

  it('keeps its trail when a ring buffer drops another particle between steps, and through an edit', async () => {
    const system = runner({ minVertexDistance: 0.25 }, { ringBufferMode: 'pauseUntilReplaced', maxParticles: 2 });
    const player = at(0.5, system);
    player.emit(0, { position: [7, 0, 0] }, 1);
    player.run(5).emit(0, { velocity: [0, 0, 0] }, 1);
    player.update(effectOf({ ...system, trails: { minVertexDistance: 0.26 } }, tenths));
    player.run(2).advance(0.1);
    expectClose(
      (await stripOf(player)).flatMap(({ position }) => position),
      [0, 0.3, 0.6, 0.7].flatMap((z) => [7, 0, z]),
    );
  });
});

const inFolder = folderWith({ 'halves.png': pngOf(16, 1, (x) => (x < 8 ? [255, 0, 0, 255] : [0, 0, 255, 255])) });

describe.each(routes)('trails from the $backend on $api', (route) => {
  /** Four metres along +X through the origin, a metre wide. */
  const streak = (trails: object, rest: object) => ({
    ...runner(trails, { startSpeed: 4, startSize: 1 }),
    transform: { position: [-2, 0, 0], rotation: [0, 90, 0] },
    renderer: { renderMode: 'none' },
    ...rest,
  });

  it('face the camera with their own material', async () => {
    const system = streak({}, { trailMaterial: { texture: 'builtin:white', intensity: 0.5 } });
    for (const camera of [
      [0, 0, -4],
      [0, 2.4, -3.2],
    ] as const) {
      const picture = await draw(system, { ...route, camera, time: 1 });
      expect(picture.lit()).toEqual({ count: 400, x: [20, 60], y: [35, 45] });
      expectClose(picture.at(40, 40), levels(0.5, 0.5, 0.5), 1);
    }
  });

  it('meet along the line that halves each corner, and end square, whether or not their material varies', async () => {
    // Each of two particles draws two sides of a square that stands on a corner, 1.5 m from its middle.
    const around = (x: number, intensity: unknown) => ({
      ...runner({ minVertexDistance: 0 }, { startSpeed: 0, startSize: 0.6 }),
      transform: { position: [x, 0, 0] },
      emission: burstOf(2),
      shape: { shapeType: 'circle', radius: 1.5, radiusThickness: 0, arcMode: 'burstSpread' },
      velocityOverLifetime: { orbitalZ: 900 },
      renderer: { renderMode: 'none' },
      trailMaterial: { texture: 'builtin:white', blend: 'additive', intensity },
    });
    const drawWith = (intensity: unknown) =>
      draw([], { ...route, effect: effectOf([around(-2, intensity), around(2, intensity)], tenths), time: 0.2 });
    const picture = await drawWith(0.1);
    // Half the width is added along the axis at a corner, and at 45° to it at an end.
    expect(picture.lit()).toMatchObject({ x: [2, 78], y: [22, 58] });
    for (const x of [19, 20, 59, 60])
      for (const y of [23, 27, 52, 56]) expectClose(picture.at(x, y), levels(0.1, 0.1, 0.1), 1);
    expect(picture.largestDifference(await drawWith({ min: 0.1, max: 0.10001 }))).toBeLessThanOrEqual(1);
  });

  it('stay evenly lit round a bend 100 km from the origin, with points close together', async () => {
    const far = 100_000;
    const system = {
      ...runner({ minVertexDistance: 0, maxPoints: 400 }, { startSpeed: 0, startSize: 1, simulationSpace: 'world' }),
      transform: { position: [far, far, 0] },
      shape: { shapeType: 'circle', radius: 2, radiusThickness: 0 },
      velocityOverLifetime: { orbitalZ: 30 },
      renderer: { renderMode: 'none' },
      trailMaterial: { texture: 'builtin:white', blend: 'additive', intensity: 0.1 },
    };
    const picture = await draw(system, { ...route, time: 3, camera: [far, far, -4], target: [far, far, 0] });
    // A quarter of a ring from 1.5 to 2.5 m is 314 pixels, and segments that overlapped would add up.
    expect(picture.lit().count).toBeGreaterThan(300);
    const reds = picture.png.data.filter((_, i) => i % 4 === 0);
    expectClose([Math.max(...reds)], levels(0.1), 1);
  });

  it('are two upright strips for two parents', async () => {
    const picture = await draw(risers(2, {}), { ...route, time: 2 });
    const litIn = (y: number) => [...Array(80).keys()].filter((x) => picture.at(x, y)[0] > 0);
    for (const y of [25, 40, 55]) expect(litIn(y)).toEqual([19, 20, 59, 60]);
  });

  it('repeat their texture from the head', async () => {
    const system = streak({ textureMode: 'tile', textureScale: 0.5 }, { trailMaterial: { texture: 'halves.png' } });
    const picture = await draw(system, { ...route, time: 1 }, inFolder('fx.vfx'));
    expect([55, 45, 35, 25].map((x) => picture.at(x, 40))).toEqual([
      [255, 0, 0],
      [0, 0, 255],
      [255, 0, 0],
      [0, 0, 255],
    ]);
  });
});
